namespace System.Runtime.CompilerServices;

/// <summary>What the compiler calls to match a span of characters against a string constant.</summary>
internal static class TextPatterns
{
    public static bool Matches(ReadOnlySpan<char> text, string constant) => text.SequenceEqual(constant.AsSpan());

    public static bool Matches(Span<char> text, string constant) => Matches((ReadOnlySpan<char>)text, constant);
}
