namespace System.Numerics;

/// <summary>The points whose dot product with the normal, plus the distance, is zero.</summary>
public struct Plane : IEquatable<Plane>
{
    public Vector3 Normal;
    public float D;

    public Plane(Vector3 normal, float d)
    {
        Normal = normal;
        D = d;
    }

    public Plane(float x, float y, float z, float d) : this(new Vector3(x, y, z), d)
    {
    }

    public Plane(Vector4 value) : this(value.XYZ, value.W)
    {
    }

    private readonly Vector4 Coefficients => new Vector4(Normal, D);

    public static Plane CreateFromVertices(Vector3 point1, Vector3 point2, Vector3 point3)
    {
        Vector3 normal = Vector3.Normalize(Vector3.Cross(point2 - point1, point3 - point1));
        return new Plane(normal, -Vector3.Dot(normal, point1));
    }

    public static bool operator ==(Plane value1, Plane value2) => value1.Coefficients == value2.Coefficients;
    public static bool operator !=(Plane value1, Plane value2) => !(value1 == value2);

    public static float Dot(Plane plane, Vector4 value) => Vector4.Dot(plane.Coefficients, value);
    public static float DotCoordinate(Plane plane, Vector3 value) => DotNormal(plane, value) + plane.D;
    public static float DotNormal(Plane plane, Vector3 value) => Vector3.Dot(plane.Normal, value);
    public static Plane Normalize(Plane value) => new Plane(value.Coefficients / value.Normal.Length());

    public readonly bool Equals(Plane other) => Coefficients.Equals(other.Coefficients);

    public override readonly bool Equals(object obj) => obj is Plane other && Equals(other);

    public override readonly int GetHashCode() => Coefficients.GetHashCode();

    public override readonly string ToString() => $"{{Normal:{Normal} D:{D}}}";
}
