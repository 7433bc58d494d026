namespace System.Numerics;

/// <summary>A quaternion; one of unit length is a rotation.</summary>
public partial struct Quaternion
{
    public Quaternion(float x, float y, float z, float w)
    {
        X = x;
        Y = y;
        Z = z;
        W = w;
    }

    public Quaternion(Vector3 vectorPart, float scalarPart) : this(vectorPart.X, vectorPart.Y, vectorPart.Z, scalarPart)
    {
    }

    public static Quaternion Identity => new Quaternion(0, 0, 0, 1);

    public readonly bool IsIdentity => this == Identity;

    internal readonly Vector3 Axis => new Vector3(X, Y, Z);

    public static Quaternion operator *(Quaternion value1, Quaternion value2) => new Quaternion(
        value1.Axis * value2.W + value2.Axis * value1.W + Vector3.Cross(value1.Axis, value2.Axis),
        value1.W * value2.W - Vector3.Dot(value1.Axis, value2.Axis));

    public static Quaternion operator /(Quaternion value1, Quaternion value2) => value1 * Inverse(value2);

    public static Quaternion Concatenate(Quaternion value1, Quaternion value2) => value2 * value1;

    public static Quaternion Conjugate(Quaternion value) => new Quaternion(-value.Axis, value.W);

    public static Quaternion Inverse(Quaternion value) =>
        value == Zero ? Zero : Conjugate(value) / value.LengthSquared();

    public static Quaternion CreateFromAxisAngle(Vector3 axis, float angle) =>
        new Quaternion(axis * MathF.Sin(angle / 2), MathF.Cos(angle / 2));

    public static Quaternion CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromAxisAngle(Vector3.UnitY, yaw) * CreateFromAxisAngle(Vector3.UnitX, pitch)
            * CreateFromAxisAngle(Vector3.UnitZ, roll);

    public static Quaternion CreateFromRotationMatrix(Matrix4x4 matrix)
    {
        // Each is the answer times four of one of its components. The largest component loses least to rounding.
        Matrix4x4 m = matrix;
        Quaternion scaled = m.M11 + m.M22 + m.M33 > 0
            ? new Quaternion(m.M23 - m.M32, m.M31 - m.M13, m.M12 - m.M21, 1 + m.M11 + m.M22 + m.M33)
            : m.M11 >= m.M22 && m.M11 >= m.M33
            ? new Quaternion(1 + m.M11 - m.M22 - m.M33, m.M12 + m.M21, m.M13 + m.M31, m.M23 - m.M32)
            : m.M22 > m.M33
            ? new Quaternion(m.M12 + m.M21, 1 + m.M22 - m.M11 - m.M33, m.M23 + m.M32, m.M31 - m.M13)
            : new Quaternion(m.M13 + m.M31, m.M23 + m.M32, 1 + m.M33 - m.M11 - m.M22, m.M12 - m.M21);
        return Normalize(scaled);
    }

    public static Quaternion Lerp(Quaternion quaternion1, Quaternion quaternion2, float amount) =>
        Normalize(quaternion1 * (1 - amount) + Nearer(quaternion2, quaternion1) * amount);

    public static Quaternion Slerp(Quaternion quaternion1, Quaternion quaternion2, float amount)
    {
        Quaternion target = Nearer(quaternion2, quaternion1);
        float cosine = Dot(quaternion1, target);
        if (cosine > 1 - 1e-6f)
        {
            return quaternion1 * (1 - amount) + target * amount;
        }

        float angle = MathF.Acos(cosine);
        return (quaternion1 * MathF.Sin((1 - amount) * angle) + target * MathF.Sin(amount * angle)) / MathF.Sin(angle);
    }

    public override readonly string ToString() => $"{{X:{X} Y:{Y} Z:{Z} W:{W}}}";

    // A quaternion and its negation are the same rotation.
    private static Quaternion Nearer(Quaternion value, Quaternion other) => Dot(value, other) < 0 ? -value : value;
}
