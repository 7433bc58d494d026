namespace System.Numerics;

/// <summary>An affine map of the plane, applied to row vectors.</summary>
public partial struct Matrix3x2
{
    public Matrix3x2(float m11, float m12, float m21, float m22, float m31, float m32)
    {
        (M11, M12) = (m11, m12);
        (M21, M22) = (m21, m22);
        (M31, M32) = (m31, m32);
    }

    public static Matrix3x2 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;

    public Vector2 Translation
    {
        readonly get => new Vector2(M31, M32);
        set => (M31, M32) = (value.X, value.Y);
    }

    public float this[int row, int column]
    {
        get => Component((uint)column < 2 ? 2 * row + column : -1);
        set => Component((uint)column < 2 ? 2 * row + column : -1) = value;
    }

    public static Matrix3x2 operator *(Matrix3x2 value1, Matrix3x2 value2)
    {
        Vector2 first = Vector2.TransformNormal(new Vector2(value1.M11, value1.M12), value2);
        Vector2 second = Vector2.TransformNormal(new Vector2(value1.M21, value1.M22), value2);
        Vector2 third = Vector2.Transform(value1.Translation, value2);
        return new Matrix3x2(first.X, first.Y, second.X, second.Y, third.X, third.Y);
    }

    public static Matrix3x2 CreateScale(float scale) => CreateScale(scale, scale);
    public static Matrix3x2 CreateScale(Vector2 scales) => CreateScale(scales.X, scales.Y);
    public static Matrix3x2 CreateScale(float xScale, float yScale) => new Matrix3x2(xScale, 0, 0, yScale, 0, 0);
    public static Matrix3x2 CreateScale(float scale, Vector2 centerPoint) => CreateScale(scale).Around(centerPoint);
    public static Matrix3x2 CreateScale(Vector2 scales, Vector2 centerPoint) => CreateScale(scales).Around(centerPoint);
    public static Matrix3x2 CreateTranslation(Vector2 position) => CreateTranslation(position.X, position.Y);

    public static Matrix3x2 CreateTranslation(float xPosition, float yPosition) =>
        new Matrix3x2(1, 0, 0, 1, xPosition, yPosition);

    public static Matrix3x2 CreateRotation(float radians, Vector2 centerPoint) =>
        CreateRotation(radians).Around(centerPoint);

    public static Matrix3x2 Lerp(Matrix3x2 matrix1, Matrix3x2 matrix2, float amount) =>
        matrix1 + (matrix2 - matrix1) * amount;

    public static Matrix3x2 CreateSkew(float radiansX, float radiansY) =>
        new Matrix3x2(1, MathF.Tan(radiansY), MathF.Tan(radiansX), 1, 0, 0);

    /// <summary>An angle within a thousandth of a degree of a quarter turn gives an exact matrix.</summary>
    public static Matrix3x2 CreateRotation(float radians)
    {
        (float sin, float cos) = MathF.SinCos(radians);
        if (MathF.Abs(sin * cos) < MathF.PI / 180_000)
        {
            (sin, cos) = (MathF.Round(sin) + 0, MathF.Round(cos) + 0);
        }

        return new Matrix3x2(cos, sin, -sin, cos, 0, 0);
    }

    public static bool Invert(Matrix3x2 matrix, out Matrix3x2 result)
    {
        float determinant = matrix.GetDeterminant();
        result = new Matrix3x2(matrix.M22, -matrix.M12, -matrix.M21, matrix.M11, 0, 0)
            * (determinant == 0 ? float.NaN : 1 / determinant);
        result.Translation = -Vector2.TransformNormal(matrix.Translation, result);
        return determinant != 0;
    }

    public readonly float GetDeterminant() => M11 * M22 - M21 * M12;

    public override readonly string ToString() =>
        $"{{ {{M11:{M11} M12:{M12}}} {{M21:{M21} M22:{M22}}} {{M31:{M31} M32:{M32}}} }}";

    private readonly Matrix3x2 Around(Vector2 center) => CreateTranslation(-center) * this * CreateTranslation(center);
}
