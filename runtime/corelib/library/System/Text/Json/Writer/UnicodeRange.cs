namespace System.Text.Unicode;

/// <summary>A run of characters in the basic plane.</summary>
public sealed class UnicodeRange
{
    public UnicodeRange(int firstCodePoint, int length)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)firstCodePoint, char.MaxValue, "firstCodePoint");
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)length, 0x10000 - (uint)firstCodePoint, "length");
        (FirstCodePoint, Length) = (firstCodePoint, length);
    }

    public int FirstCodePoint { get; }

    public int Length { get; }

    public static UnicodeRange Create(char firstCharacter, char lastCharacter) =>
        new(firstCharacter, lastCharacter - firstCharacter + 1);
}
