using System.Runtime.CompilerServices;

namespace System.Text.RegularExpressions;

/// <summary>An instruction of a <see cref="RegexProgram"/>.</summary>
internal sealed class RegexStep
{
    public Kind Operation;
    public RegexNode Node;

    /// <summary>One, or minus one to read backwards.</summary>
    public int Direction;

    public int Register;
    public int Target;
    public string Text;

    /// <summary>The character or set that is matched once, or repeated.</summary>
    public RegexNode Unit;

    /// <summary>Where the unit may match.</summary>
    public AsciiSet Members;

    /// <summary>Where the unit may not match: at the ASCII that it refuses, and at all else.</summary>
    public AsciiSet Stops;

    /// <summary>Matching from this step on fails unless the next character, if there is one, is among these.</summary>
    public AsciiSet Openers;

    /// <summary>Whether a run has nothing to gain by giving characters back.</summary>
    public bool IsPossessive;

    public enum Kind
    {
        One,
        Text,
        Run,
        LazyRun,
        Anchor,
        Reference,

        /// <summary>Goes on, and to the target if that fails.</summary>
        Choose,
        Jump,
        Fail,

        /// <summary>Remembers where a group starts.</summary>
        Open,
        Capture,

        /// <summary>Remembers the position and the choices that are open.</summary>
        Mark,

        /// <summary>Gives up the choices since the mark.</summary>
        Commit,
        Rewind,
        UnlessCaptured,
        EnterLoop,
        TestLoop,
        CountLoop,
        Accept,
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Accepts(char c) => Members.Contains(c) && (c < 128 || AcceptsOther(c));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool CanStartAt(ReadOnlySpan<char> text, int position) =>
        (uint)position >= (uint)text.Length || Openers.Contains(text[position]);

    /// <summary>Where the characters that the unit accepts end, going forwards.</summary>
    public int EndOfRun(ReadOnlySpan<char> text, int position)
    {
        position = Stops.Find(text, position);
        while (position < text.Length && text[position] >= 128 && AcceptsOther(text[position]))
        {
            position++;
            position = position < text.Length && text[position] < 128 ? Stops.Find(text, position) : position;
        }

        return position;
    }

    private bool AcceptsOther(char c) => Unit.Set?.Contains(c) ?? c == Unit.Value;
}
