using Kind = System.Text.RegularExpressions.RegexNode.NodeKind;

namespace System.Text.RegularExpressions;

/// <summary>
/// Reads a pattern. What a reference means depends on the groups after it, so a first reading only finds those.
/// </summary>
internal sealed partial class RegexParser
{
    private readonly string pattern;
    private readonly GroupTable groups;
    private RegexOptions options;
    private int position;
    private int unnamedCount;

    private RegexParser(string pattern, RegexOptions options, GroupTable groups)
    {
        this.pattern = pattern;
        this.options = options;
        this.groups = groups;
    }

    private bool IsAtEnd => position >= pattern.Length;

    public static RegexNode Parse(string pattern, RegexOptions options, GroupTable groups)
    {
        var survey = new RegexParser(pattern, options, groups);
        if (pattern.Contains('('))
        {
            survey.Whole();
        }

        groups.Complete(survey.unnamedCount);
        return new RegexParser(pattern, options, groups).Whole();
    }

    private RegexNode Whole()
    {
        RegexNode whole = Alternatives();
        return IsAtEnd ? whole : throw Error("Too many )'s.");
    }

    private RegexNode Alternatives()
    {
        var node = new RegexNode(Kind.Alternatives);
        do
        {
            node.Children.Add(Sequence());
        }
        while (Take("|"));

        return node;
    }

    private RegexNode Sequence()
    {
        var node = new RegexNode(Kind.Sequence);
        for (SkipBlanks(); !IsAtEnd && pattern[position] != '|' && pattern[position] != ')'; SkipBlanks())
        {
            if (Quantifier() != null)
            {
                throw Error(node.Children.Count == 0 ? "Quantifier following nothing." : "Nested quantifier.");
            }

            RegexNode atom = Atom();
            SkipBlanks();
            RegexNode repeat = Quantifier();
            repeat?.Children.Add(atom);
            node.Children.Add(repeat ?? atom);
        }

        return node;
    }

    private RegexNode Quantifier()
    {
        int start = position;
        (int min, int max) = Take("*") ? (0, int.MaxValue)
            : Take("+") ? (1, int.MaxValue)
            : Take("?") ? (0, 1)
            : (-1, -1);
        if (min < 0 && Take("{"))
        {
            min = Number();
            max = !Take(",") ? min : Number() is int limit && limit >= 0 ? limit : int.MaxValue;
            min = Take("}") ? min : -1;
        }

        if (min < 0)
        {
            position = start;
            return null;
        }

        return min <= max
            ? new RegexNode(Kind.Repeat) { Min = min, Max = max, IsLazy = Take("?") }
            : throw Error("Illegal {x,y} with x > y.");
    }

    private RegexNode Atom()
    {
        char next = pattern[position++];
        switch (next)
        {
            case '(':
                return Group();
            case '[':
                return SetNode(Brackets());
            case '.':
                var any = new CharClass { IsNegated = true };
                return SetNode(Has(RegexOptions.Singleline) ? any : any.Add('\n', '\n'));
            case '^':
            case '$':
                return new RegexNode(
                    Kind.Anchor) { Value = Has(RegexOptions.Multiline) ? next : next == '^' ? 'A' : 'Z' };
            case '\\':
                return Escape();
            default:
                return Literal(next);
        }
    }

    private RegexNode Group()
    {
        if (!Take("?"))
        {
            return Has(RegexOptions.ExplicitCapture) ? Body() : Capture((++unnamedCount).ToString(), "");
        }

        if (Take("=") || Take("!") || Take("<=") || Take("<!"))
        {
            bool isNegative = pattern[position - 1] == '!';
            var look = new RegexNode(pattern[position - 2] == '<' ? Kind.Behind : Kind.Ahead, Body());
            return isNegative
                ? new RegexNode(Kind.IfMatches, look, new RegexNode(Kind.Never), new RegexNode(Kind.Sequence))
                : look;
        }

        if (Take("<") || Take("'"))
        {
            string close = pattern[position - 1] == '<' ? ">" : "'";
            string name = Name();
            string balanced = Take("-") ? Name() : "";
            return name + balanced != "" && name != "0" && Take(close)
                ? Capture(name, balanced)
                : throw Error("Invalid group name.");
        }

        return Take(">") ? new RegexNode(Kind.Atomic, Body()) : Take("(") ? Conditional() : OptionGroup();
    }

    private RegexNode Capture(string name, string balanced)
    {
        if (!groups.IsComplete && name != "")
        {
            groups.Declare(name);
        }

        return new RegexNode(
            Kind.Capture, Body()) { Value = groups.SlotOf(name), Balanced = balanced == "" ? -1 : SlotOf(balanced) };
    }

    private RegexNode Conditional()
    {
        int start = position;
        string name = Name();
        RegexNode node;
        if (name != "" && (char.IsAsciiDigit(name[0]) || groups.SlotOf(name) >= 0) && Take(")"))
        {
            node = new RegexNode(Kind.IfCaptured) { Value = SlotOf(name) };
        }
        else
        {
            position = start;
            node = new RegexNode(
                Kind.IfMatches, new RegexNode(Kind.Ahead, !IsAtEnd && pattern[position] == '?' ? Group() : Body()));
        }

        RegexNode branches = Body();
        node.Children.Add(branches.Children[0]);
        node.Children.Add(branches.Children.Count > 1 ? branches.Children[1] : new RegexNode(Kind.Sequence));
        return branches.Children.Count <= 2 ? node : throw Error("Too many | in (?()|).");
    }

    private RegexNode OptionGroup()
    {
        RegexOptions outer = options;
        for (bool isOff = false; !Take(":") && !Take(")");)
        {
            int index = IsAtEnd ? -1 : "imn?sx-+".IndexOf(char.ToLowerInvariant(pattern[position++]));
            if (index < 0 || index == 3)
            {
                throw Error("Unrecognized grouping construct.");
            }

            // The letters are placed by the bits of their options.
            isOff = index >= 6 ? index == 6 : isOff;
            options = index >= 6 ? options
                : isOff ? options & ~(RegexOptions)(1 << index)
                : options | (RegexOptions)(1 << index);
        }

        if (pattern[position - 1] == ')')
        {
            return new RegexNode(Kind.Sequence);
        }

        RegexNode body = Body();
        options = outer;
        return body;
    }

    // The rest of a group. Options that are set inside it end with it.
    private RegexNode Body()
    {
        RegexOptions outer = options;
        RegexNode body = Alternatives();
        options = outer;
        return Take(")") ? body : throw Error("Not enough )'s.");
    }

    private int SlotOf(string name) => !groups.IsComplete ? 0
        : groups.SlotOf(name) is int slot && slot >= 0 ? slot
        : throw Error("Reference to undefined group '" + name + "'.");

    private void SkipBlanks()
    {
        while (!IsAtEnd)
        {
            bool isFree = Has(RegexOptions.IgnorePatternWhitespace);
            if (Take("(?#"))
            {
                position = pattern.IndexOf(')', position) + 1 is int end && end > 0
                    ? end
                    : throw Error("Unterminated (?#...) comment.");
            }
            else if (isFree && Take("#"))
            {
                position = pattern.IndexOf('\n', position) is int end && end >= 0 ? end : pattern.Length;
            }
            else if (isFree && char.IsWhiteSpace(pattern[position]))
            {
                position++;
            }
            else
            {
                return;
            }
        }
    }

    private string Name()
    {
        int start = position;
        while (!IsAtEnd && CharClass.IsWord(pattern[position]))
        {
            position++;
        }

        return pattern.Substring(start, position - start);
    }

    // Gives -1 if there are no digits.
    private int Number()
    {
        int start = position;
        while (!IsAtEnd && char.IsAsciiDigit(pattern[position]))
        {
            position++;
        }

        return position == start ? -1
            : int.TryParse(pattern.AsSpan(start, position - start), out int number) ? number
            : throw Error("Quantifier and capture group numbers must be less than or equal to Int32.MaxValue.");
    }

    private bool Take(string text)
    {
        bool isNext = !IsAtEnd && pattern[position] == text[0] && pattern.AsSpan(position).StartsWith(text.AsSpan());
        position += isNext ? text.Length : 0;
        return isNext;
    }

    private bool Has(RegexOptions option) => (options & option) != 0;

    private RegexParseException Error(string reason) => new RegexParseException(pattern, position, reason);
}
