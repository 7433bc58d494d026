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

    public Version(string version) : this(
        Array.ConvertAll(Counted(Throw.IfNull(version, "input").Split('.')), int.Parse))
    {
    }

    private Version(int[] parts)
    {
        for (int index = 0; index < parts.Length; index++)
        {
            Throw.IfNegative(parts[index], index switch { 0 => "major", 1 => "minor", 2 => "build", _ => "revision" });
        }

        Parts = parts;
    }

    public int Major => Parts[0];
    public int Minor => Parts[1];
    public int Build => Parts.Length > 2 ? Parts[2] : -1;
    public int Revision => Parts.Length > 3 ? Parts[3] : -1;

    private int[] Parts { get; }

    public static Version Parse(string input) => new Version(input);

    public static Version Parse(ReadOnlySpan<char> input) => Parse(input.ToString());

    public static bool TryParse(ReadOnlySpan<char> input, out Version result) => TryParse(input.ToString(), out result);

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

    private static string[] Counted(string[] parts) => parts.Length is >= 2 and <= 4
        ? parts
        : throw new ArgumentException("Version string portion was too short or too long.", "input");
}
