namespace System.Numerics;

/// <summary>A vector of four floats.</summary>
public partial struct Vector4 : IFormattable
{
    public Vector4(float x, float y, float z, float w)
    {
        X = x;
        Y = y;
        Z = z;
        W = w;
    }

    public Vector4(Vector2 value, float z, float w) : this(value.X, value.Y, z, w)
    {
    }

    public Vector4(Vector3 value, float w) : this(value.X, value.Y, value.Z, w)
    {
    }

    internal readonly Vector3 XYZ => new Vector3(X, Y, Z);

    public static Vector4 Transform(Vector3 position, Matrix4x4 matrix) => Transform(new Vector4(position, 1), matrix);

    public static Vector4 Transform(Vector4 vector, Matrix4x4 matrix) =>
        matrix.Row1 * vector.X + matrix.Row2 * vector.Y + matrix.Row3 * vector.Z + matrix.Row4 * vector.W;

    public static Vector4 Transform(Vector4 value, Quaternion rotation) =>
        new Vector4(Vector3.Transform(value.XYZ, rotation), value.W);
}
