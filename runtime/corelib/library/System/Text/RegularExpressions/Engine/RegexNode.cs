using System.Collections.Generic;

namespace System.Text.RegularExpressions;

/// <summary>A part of a pattern.</summary>
internal sealed class RegexNode
{
    public readonly NodeKind Kind;
    public readonly List<RegexNode> Children;

    /// <summary>The character, the letter of the anchor's escape, or the group's slot.</summary>
    public int Value;

    /// <summary>The slot of the group that a capture takes the last capture from, or -1.</summary>
    public int Balanced = -1;

    public CharClass Set;
    public int Min;
    public int Max;
    public bool IsLazy;
    public bool IgnoresCase;

    public RegexNode(NodeKind kind, params RegexNode[] children)
    {
        Kind = kind;
        Children = new List<RegexNode>(children, children.Length);
    }

    public enum NodeKind
    {
        Char,
        Set,
        Anchor,
        Reference,
        Sequence,
        Alternatives,
        Repeat,
        Capture,
        Atomic,
        Ahead,
        Behind,
        Never,

        /// <summary>A look ahead or behind, then what must follow if it holds, and what if not.</summary>
        IfMatches,

        /// <summary>What must follow if a group has captured, and what if not.</summary>
        IfCaptured,
    }

    /// <summary>The node inside any groups that only enclose it.</summary>
    public RegexNode Core =>
        Kind is NodeKind.Sequence or NodeKind.Alternatives && Children.Count == 1 ? Children[0].Core : this;

    public bool IsUnit => Kind is NodeKind.Char or NodeKind.Set;

    /// <summary>What a character or a set accepts.</summary>
    public AsciiSet Outline()
    {
        AsciiSet single = default;
        single.Add(Value);
        return Set?.Outline() ?? single;
    }
}
