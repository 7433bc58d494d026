namespace System.Numerics;

/// <summary>A vector of two floats.</summary>
public partial struct Vector2 : IFormattable
{
    public Vector2(float x, float y)
    {
        X = x;
        Y = y;
    }

    public static float Cross(Vector2 value1, Vector2 value2) => value1.X * value2.Y - value1.Y * value2.X;

    public static Vector2 Transform(Vector2 position, Matrix3x2 matrix) =>
        TransformNormal(position, matrix) + matrix.Translation;

    public static Vector2 Transform(Vector2 position, Matrix4x4 matrix) =>
        Flatten(Vector3.Transform(new Vector3(position, 0), matrix));

    public static Vector2 Transform(Vector2 value, Quaternion rotation) =>
        Flatten(Vector3.Transform(new Vector3(value, 0), rotation));

    public static Vector2 TransformNormal(Vector2 normal, Matrix3x2 matrix) =>
        new Vector2(matrix.M11, matrix.M12) * normal.X + new Vector2(matrix.M21, matrix.M22) * normal.Y;

    public static Vector2 TransformNormal(Vector2 normal, Matrix4x4 matrix) =>
        Flatten(Vector3.TransformNormal(new Vector3(normal, 0), matrix));

    private static Vector2 Flatten(Vector3 value) => new Vector2(value.X, value.Y);
}
