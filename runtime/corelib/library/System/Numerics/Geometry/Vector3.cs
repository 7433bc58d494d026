namespace System.Numerics;

/// <summary>A vector of three floats.</summary>
public partial struct Vector3 : IFormattable
{
    public Vector3(float x, float y, float z)
    {
        X = x;
        Y = y;
        Z = z;
    }

    public Vector3(Vector2 value, float z) : this(value.X, value.Y, z)
    {
    }

    public static Vector3 Cross(Vector3 vector1, Vector3 vector2) => new Vector3(
        vector1.Y * vector2.Z - vector1.Z * vector2.Y,
        vector1.Z * vector2.X - vector1.X * vector2.Z,
        vector1.X * vector2.Y - vector1.Y * vector2.X);

    public static Vector3 Transform(Vector3 position, Matrix4x4 matrix) => Vector4.Transform(position, matrix).XYZ;

    public static Vector3 TransformNormal(Vector3 normal, Matrix4x4 matrix) =>
        Vector4.Transform(new Vector4(normal, 0), matrix).XYZ;

    public static Vector3 Transform(Vector3 value, Quaternion rotation) =>
        (rotation * new Quaternion(value, 0) * Quaternion.Conjugate(rotation)).Axis;
}
