using System.Runtime;
using Kind = System.Text.RegularExpressions.RegexNode.NodeKind;

namespace System.Text.RegularExpressions;

/// <summary>What the first three characters of a match can be, and a search for the places that have them.</summary>
internal sealed class RegexPrefix
{
    private const int Longest = 3;

    // Offsets from the start of a match go about as the bits of a number. This one stands for all after the prefix.
    private const int Beyond = 1 << Longest;

    private readonly AsciiSet[] sets = new AsciiSet[Longest];

    // How many characters every match has, up to the longest prefix.
    private readonly int length;

    // Nested repeats are walked again and again, so the walk gives up after this many nodes.
    private int patience = 10_000;

    public RegexPrefix(RegexNode pattern)
    {
        length = Math.Min(int.TrailingZeroCount(Walk(pattern, 1)), Longest);
        sets.AsSpan(length).Fill(AsciiSet.All);
    }

    /// <summary>The first place from <paramref name="start"/> where a match may start, or one past the end.</summary>
    public int Find(ReadOnlySpan<char> text, int start)
    {
        AsciiSet first = sets[0], second = sets[1], third = sets[2];
        for (; length > 0 && start >= 0 && start <= text.Length - AsciiSet.Block - Longest; start += AsciiSet.Block)
        {
            ref char block = ref Intrinsic.Add(ref text.first, start);
            uint hits = first.Hits(ref block);
            if (hits != 0)
            {
                hits &= second.Hits(ref Intrinsic.Add(ref block, 1)) & third.Hits(ref Intrinsic.Add(ref block, 2));
                if (hits != 0)
                {
                    return start + Intrinsic.TrailingZeroCount((int)hits);
                }
            }
        }

        start = length > 0 ? sets[0].Find(text, start) : start;
        return start <= text.Length - length ? start : text.Length + 1;
    }

    /// <summary>Takes the offsets at which a node can start to those at which it can end.</summary>
    private int Walk(RegexNode node, int offsets)
    {
        if ((offsets & ~Beyond) == 0)
        {
            return offsets;
        }

        int ends = 0;
        switch (--patience < 0 ? Kind.Reference : node.Kind)
        {
            case Kind.Char or Kind.Set:
                return Take(node.Outline(), offsets);
            case Kind.Anchor or Kind.Ahead or Kind.Behind:
                return offsets;
            case Kind.Repeat:
                return WalkRepeat(node, offsets);
            case Kind.Sequence or Kind.Capture or Kind.Atomic:
                node.Children.ForEach(child => offsets = Walk(child, offsets));
                return offsets;
            case Kind.Alternatives or Kind.IfMatches or Kind.IfCaptured:
                node.Children.ForEach(child => ends |= Walk(child, offsets));
                return ends;
            case Kind.Never:
                return 0;
            default:
                ends = -(offsets & -offsets) & (2 * Beyond - 1);
                return ends | Take(AsciiSet.All, ends);
        }
    }

    // Rounds after the prefix is filled can add nothing to it.
    private int WalkRepeat(RegexNode node, int offsets)
    {
        int ends = node.Min == 0 ? offsets : 0;
        for (int round = 1; round <= Math.Min(node.Max, Longest + 1); round++)
        {
            offsets = Walk(node.Children[0], offsets);
            ends |= round >= Math.Min(node.Min, Longest + 1) ? offsets : 0;
        }

        return ends;
    }

    private int Take(AsciiSet members, int offsets)
    {
        for (int offset = 0; offset < Longest; offset++)
        {
            if ((offsets >> offset & 1) != 0)
            {
                sets[offset] |= members;
            }
        }

        return (offsets << 1 | offsets & Beyond) & (2 * Beyond - 1);
    }
}
