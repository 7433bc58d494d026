namespace System;

/// <summary>A position counted from the start or from the end.</summary>
public readonly struct Index : IEquatable<Index>
{
    // The complement of a distance from the end.
    private readonly int value;

    public Index(int value, bool fromEnd = false)
    {
        Throw.IfNotCount(value, "value");
        this.value = fromEnd ? ~value : value;
    }

    public static Index Start => default;

    public static Index End => new Index(0, true);

    public int Value => value < 0 ? ~value : value;

    public bool IsFromEnd => value < 0;

    public static Index FromStart(int value) => new Index(value, false);

    public static Index FromEnd(int value) => new Index(value, true);

    public static implicit operator Index(int value) => new Index(value, false);

    public int GetOffset(int length) => value < 0 ? length - ~value : value;

    public bool Equals(Index other) => value == other.value;

    public override bool Equals(object value) => value is Index other && Equals(other);

    public override int GetHashCode() => value;

    public override string ToString() => (IsFromEnd ? "^" : "") + Value.ToString();
}
