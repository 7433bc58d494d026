namespace System.Numerics;

/// <summary>A projective map of space, applied to row vectors. Views and projections are right-handed.</summary>
public partial struct Matrix4x4
{
    public Matrix4x4(
        float m11, float m12, float m13, float m14,
        float m21, float m22, float m23, float m24,
        float m31, float m32, float m33, float m34,
        float m41, float m42, float m43, float m44)
    {
        (M11, M12, M13, M14) = (m11, m12, m13, m14);
        (M21, M22, M23, M24) = (m21, m22, m23, m24);
        (M31, M32, M33, M34) = (m31, m32, m33, m34);
        (M41, M42, M43, M44) = (m41, m42, m43, m44);
    }

    public Matrix4x4(Matrix3x2 value)
        : this(value.M11, value.M12, 0, 0, value.M21, value.M22, 0, 0, 0, 0, 1, 0, value.M31, value.M32, 0, 1)
    {
    }

    private Matrix4x4(Vector4 a, Vector4 b, Vector4 c, Vector4 d)
        : this(a.X, a.Y, a.Z, a.W, b.X, b.Y, b.Z, b.W, c.X, c.Y, c.Z, c.W, d.X, d.Y, d.Z, d.W)
    {
    }

    private Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 origin)
        : this(new Vector4(x, 0), new Vector4(y, 0), new Vector4(z, 0), new Vector4(origin, 1))
    {
    }

    public static Matrix4x4 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;

    public Vector3 Translation
    {
        readonly get => Row4.XYZ;
        set => (M41, M42, M43) = (value.X, value.Y, value.Z);
    }

    internal readonly Vector4 Row1 => new Vector4(M11, M12, M13, M14);
    internal readonly Vector4 Row2 => new Vector4(M21, M22, M23, M24);
    internal readonly Vector4 Row3 => new Vector4(M31, M32, M33, M34);
    internal readonly Vector4 Row4 => new Vector4(M41, M42, M43, M44);

    public float this[int row, int column]
    {
        get => Component((uint)column < 4 ? 4 * row + column : -1);
        set => Component((uint)column < 4 ? 4 * row + column : -1) = value;
    }

    // Written out, since a matrix is copied a float at a time: passing it on costs as much as the arithmetic, and a
    // vector load of a row would wait for those stores.
    public static Matrix4x4 operator *(Matrix4x4 value1, Matrix4x4 value2) => new Matrix4x4(
        value1.M11 * value2.M11 + value1.M12 * value2.M21 + value1.M13 * value2.M31 + value1.M14 * value2.M41,
        value1.M11 * value2.M12 + value1.M12 * value2.M22 + value1.M13 * value2.M32 + value1.M14 * value2.M42,
        value1.M11 * value2.M13 + value1.M12 * value2.M23 + value1.M13 * value2.M33 + value1.M14 * value2.M43,
        value1.M11 * value2.M14 + value1.M12 * value2.M24 + value1.M13 * value2.M34 + value1.M14 * value2.M44,
        value1.M21 * value2.M11 + value1.M22 * value2.M21 + value1.M23 * value2.M31 + value1.M24 * value2.M41,
        value1.M21 * value2.M12 + value1.M22 * value2.M22 + value1.M23 * value2.M32 + value1.M24 * value2.M42,
        value1.M21 * value2.M13 + value1.M22 * value2.M23 + value1.M23 * value2.M33 + value1.M24 * value2.M43,
        value1.M21 * value2.M14 + value1.M22 * value2.M24 + value1.M23 * value2.M34 + value1.M24 * value2.M44,
        value1.M31 * value2.M11 + value1.M32 * value2.M21 + value1.M33 * value2.M31 + value1.M34 * value2.M41,
        value1.M31 * value2.M12 + value1.M32 * value2.M22 + value1.M33 * value2.M32 + value1.M34 * value2.M42,
        value1.M31 * value2.M13 + value1.M32 * value2.M23 + value1.M33 * value2.M33 + value1.M34 * value2.M43,
        value1.M31 * value2.M14 + value1.M32 * value2.M24 + value1.M33 * value2.M34 + value1.M34 * value2.M44,
        value1.M41 * value2.M11 + value1.M42 * value2.M21 + value1.M43 * value2.M31 + value1.M44 * value2.M41,
        value1.M41 * value2.M12 + value1.M42 * value2.M22 + value1.M43 * value2.M32 + value1.M44 * value2.M42,
        value1.M41 * value2.M13 + value1.M42 * value2.M23 + value1.M43 * value2.M33 + value1.M44 * value2.M43,
        value1.M41 * value2.M14 + value1.M42 * value2.M24 + value1.M43 * value2.M34 + value1.M44 * value2.M44);

    public static Matrix4x4 Lerp(Matrix4x4 matrix1, Matrix4x4 matrix2, float amount) =>
        matrix1 + (matrix2 - matrix1) * amount;

    public static Matrix4x4 Transform(Matrix4x4 value, Quaternion rotation) => value * CreateFromQuaternion(rotation);

    public static Matrix4x4 Transpose(Matrix4x4 matrix) => new Matrix4x4(
        matrix.M11, matrix.M21, matrix.M31, matrix.M41,
        matrix.M12, matrix.M22, matrix.M32, matrix.M42,
        matrix.M13, matrix.M23, matrix.M33, matrix.M43,
        matrix.M14, matrix.M24, matrix.M34, matrix.M44);

    public static Matrix4x4 CreateScale(float scale) => CreateScale(scale, scale, scale);

    public static Matrix4x4 CreateScale(Vector3 scales) => CreateScale(scales.X, scales.Y, scales.Z);

    public static Matrix4x4 CreateScale(float xScale, float yScale, float zScale) =>
        new Matrix4x4(xScale, 0, 0, 0, 0, yScale, 0, 0, 0, 0, zScale, 0, 0, 0, 0, 1);

    public static Matrix4x4 CreateTranslation(Vector3 position) =>
        new Matrix4x4(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, position);

    public static Matrix4x4 CreateTranslation(float xPosition, float yPosition, float zPosition) =>
        CreateTranslation(new Vector3(xPosition, yPosition, zPosition));

    public static Matrix4x4 CreateRotationX(float radians)
    {
        (float sin, float cos) = MathF.SinCos(radians);
        return new Matrix4x4(1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1);
    }

    public static Matrix4x4 CreateRotationY(float radians)
    {
        (float sin, float cos) = MathF.SinCos(radians);
        return new Matrix4x4(cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, 0, 1);
    }

    public static Matrix4x4 CreateRotationZ(float radians)
    {
        (float sin, float cos) = MathF.SinCos(radians);
        return new Matrix4x4(cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    }

    public static Matrix4x4 CreateFromAxisAngle(Vector3 axis, float angle) =>
        CreateFromQuaternion(Quaternion.CreateFromAxisAngle(axis, angle));

    public static Matrix4x4 CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(yaw, pitch, roll));

    public static Matrix4x4 CreateFromQuaternion(Quaternion quaternion) => new Matrix4x4(
        Vector3.Transform(Vector3.UnitX, quaternion),
        Vector3.Transform(Vector3.UnitY, quaternion),
        Vector3.Transform(Vector3.UnitZ, quaternion),
        Vector3.Zero);

    public static Matrix4x4 CreateWorld(Vector3 position, Vector3 forward, Vector3 up)
    {
        Vector3 back = Vector3.Normalize(-forward);
        Vector3 right = Vector3.Normalize(Vector3.Cross(up, back));
        return new Matrix4x4(right, Vector3.Cross(back, right), back, position);
    }

    public static Matrix4x4 CreateLookAt(Vector3 cameraPosition, Vector3 cameraTarget, Vector3 cameraUpVector) =>
        CreateTranslation(-cameraPosition)
            * Transpose(CreateWorld(Vector3.Zero, cameraTarget - cameraPosition, cameraUpVector));

    public static Matrix4x4 CreateLookTo(Vector3 cameraPosition, Vector3 cameraDirection, Vector3 cameraUpVector) =>
        CreateLookAt(cameraPosition, cameraPosition + cameraDirection, cameraUpVector);

    public static Matrix4x4 CreateScale(float scale, Vector3 centerPoint) => CreateScale(scale).Around(centerPoint);
    public static Matrix4x4 CreateScale(Vector3 scales, Vector3 centerPoint) => CreateScale(scales).Around(centerPoint);

    public static Matrix4x4 CreateRotationX(float radians, Vector3 centerPoint) =>
        CreateRotationX(radians).Around(centerPoint);

    public static Matrix4x4 CreateRotationY(float radians, Vector3 centerPoint) =>
        CreateRotationY(radians).Around(centerPoint);

    public static Matrix4x4 CreateRotationZ(float radians, Vector3 centerPoint) =>
        CreateRotationZ(radians).Around(centerPoint);

    public static Matrix4x4 CreatePerspective(
        float width, float height, float nearPlaneDistance, float farPlaneDistance) =>
        CreatePerspectiveFieldOfView(
            2 * MathF.Atan(height / 2 / nearPlaneDistance), width / height, nearPlaneDistance, farPlaneDistance);

    public static Matrix4x4 CreateOrthographic(float width, float height, float zNearPlane, float zFarPlane) =>
        CreateOrthographicOffCenter(-width / 2, width / 2, -height / 2, height / 2, zNearPlane, zFarPlane);

    public static Matrix4x4 CreateOrthographicOffCenter(
        float left, float right, float bottom, float top, float zNearPlane, float zFarPlane) =>
        CreateTranslation(-(left + right) / 2, -(bottom + top) / 2, zNearPlane)
        * CreateScale(2 / (right - left), 2 / (top - bottom), 1 / (zNearPlane - zFarPlane));

    public static Matrix4x4 CreatePerspectiveFieldOfView(
        float fieldOfView, float aspectRatio, float nearPlaneDistance, float farPlaneDistance)
    {
        if (!(
            fieldOfView > 0 && fieldOfView < MathF.PI && nearPlaneDistance > 0 && farPlaneDistance > nearPlaneDistance))
        {
            Throw.OutOfRange();
        }

        float scale = 1 / MathF.Tan(fieldOfView / 2);
        float depth = float.IsInfinity(farPlaneDistance)
            ? -1
            : farPlaneDistance / (nearPlaneDistance - farPlaneDistance);
        return new Matrix4x4(
            scale / aspectRatio, 0, 0, 0, 0, scale, 0, 0, 0, 0, depth, -1, 0, 0, depth * nearPlaneDistance, 0);
    }

    public static bool Invert(Matrix4x4 matrix, out Matrix4x4 result)
    {
        float determinant = matrix.GetDeterminant();
        var cofactors = new Matrix4x4(
            Cross(matrix.Row2, matrix.Row3, matrix.Row4),
            Cross(matrix.Row1, matrix.Row4, matrix.Row3),
            Cross(matrix.Row1, matrix.Row2, matrix.Row4),
            Cross(matrix.Row1, matrix.Row3, matrix.Row2));
        result = Transpose(cofactors) * (determinant == 0 ? float.NaN : 1 / determinant);
        return determinant != 0;
    }

    public static bool Decompose(Matrix4x4 matrix, out Vector3 scale, out Quaternion rotation, out Vector3 translation)
    {
        translation = matrix.Translation;
        scale = new Vector3(matrix.Row1.XYZ.Length(), matrix.Row2.XYZ.Length(), matrix.Row3.XYZ.Length());

        // A mirror image is put down to the longest axis.
        int longest = scale.X >= scale.Y && scale.X >= scale.Z ? 0 : scale.Y >= scale.Z ? 1 : 2;
        scale[longest] *= matrix.GetDeterminant() < 0 ? -1 : 1;
        var axes = new Matrix4x4(
            matrix.Row1.XYZ / scale.X, matrix.Row2.XYZ / scale.Y, matrix.Row3.XYZ / scale.Z, Vector3.Zero);
        bool isRotation = MathF.Abs(axes.GetDeterminant() - 1) < 0.01f;
        rotation = isRotation ? Quaternion.CreateFromRotationMatrix(axes) : Quaternion.Identity;
        return isRotation;
    }

    public readonly float GetDeterminant() => Vector4.Dot(Row1, Cross(Row2, Row3, Row4));

    public override readonly string ToString() =>
        "{ " + Show(1, Row1) + Show(2, Row2) + Show(3, Row3) + Show(4, Row4) + "}";

    private readonly Matrix4x4 Around(Vector3 center) => CreateTranslation(-center) * this * CreateTranslation(center);

    private static string Show(int number, Vector4 row) =>
        $"{{M{number}1:{row.X} M{number}2:{row.Y} M{number}3:{row.Z} M{number}4:{row.W}}} ";

    // The vector whose dot product with any other is the determinant of that one above these three.
    private static Vector4 Cross(Vector4 a, Vector4 b, Vector4 c)
    {
        Vector3 normal = Vector3.Cross(b.XYZ, c.XYZ);
        return new Vector4(a.W * normal + Vector3.Cross(a.XYZ, b.XYZ * c.W - c.XYZ * b.W), -Vector3.Dot(a.XYZ, normal));
    }
}
