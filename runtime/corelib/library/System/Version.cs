namespace System;

/// <summary>A version number of two to four parts. A part that is not given is -1.</summary>
public sealed class Version : IComparable, IComparable<Version>, IEquatable<Version>, ICloneable
{
    public Version() : this(0, 0)
    {
    }

    public Version(int major, int minor) : this(new int[] { major, minor })
    {
    }

    public Version(int major, int minor, int build) : this(new int[] { major, minor, build })
    {
    }

    public Version(int major, int minor, int build, int revision) : this(new int[] { major, minor, build, revision })
    {
    }

    public Version(string version) : this(Array.ConvertAll(Throw.IfNull(version, "input").Split('.'), int.Parse))
    {
    }

    private Version(int[] parts)
    {
        if (parts.Length < 2 || parts.Length > 4)
        {
            Throw.Argument("Version string portion was too short or too long.", "input");
        }

        foreach (int part in parts)
        {
            Throw.IfNegative(part, "version");
        }

        Parts = parts;
    }

    public int Major => Parts[0];
    public int Minor => Parts[1];
    public int Build => Parts.Length > 2 ? Parts[2] : -1;
    public int Revision => Parts.Length > 3 ? Parts[3] : -1;

    private int[] Parts { get; }

    public static Version Parse(string input) => new Version(input);

    public static bool TryParse(string input, out Version result)
    {
        int[] parts = Array.ConvertAll((input ?? "").Split('.'), text => int.TryParse(text, out int part) ? part : -1);
        result = parts.Length >= 2 && parts.Length <= 4 && Array.TrueForAll(parts, part => part >= 0)
            ? new Version(parts)
            : null;
        return result is not null;
    }

    public static bool operator ==(Version v1, Version v2) => Order(v1, v2) == 0;
    public static bool operator !=(Version v1, Version v2) => Order(v1, v2) != 0;
    public static bool operator <(Version v1, Version v2) => Order(v1, v2) < 0;
    public static bool operator <=(Version v1, Version v2) => Order(v1, v2) <= 0;
    public static bool operator >(Version v1, Version v2) => Order(v1, v2) > 0;
    public static bool operator >=(Version v1, Version v2) => Order(v1, v2) >= 0;

    public object Clone() => new Version(Parts);

    public int CompareTo(Version value) =>
        value is null
            ? 1
            : Math.Sign(new ReadOnlySpan<int>(Parts).SequenceCompareTo(new ReadOnlySpan<int>(value.Parts)));

    public int CompareTo(object version) =>
        version is Version other ? CompareTo(other) : Throw.UnlessNull(version, "Version");

    public bool Equals(Version obj) => CompareTo(obj) == 0;

    public override bool Equals(object obj) => Equals(obj as Version);

    public override int GetHashCode() => HashCode.Combine(Major, Minor, Build, Revision);

    public override string ToString() => string.Join('.', Parts);

    public string ToString(int fieldCount) => string.Join('.', new ArraySegment<int>(Parts, 0, fieldCount));

    private static int Order(Version left, Version right) => Collections.Generic.Ordering.Compare(left, right);
}
