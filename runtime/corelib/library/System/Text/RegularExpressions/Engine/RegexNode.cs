using System.Collections.Generic;

namespace System.Text.RegularExpressions;

/// <summary>A part of a pattern.</summary>
internal sealed class RegexNode
{
    public readonly NodeKind Kind;
    public readonly List<RegexNode> Children = new List<RegexNode>();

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
        Children.AddRange((IEnumerable<RegexNode>)children);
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
}
