using Kind = System.Text.RegularExpressions.RegexNode.NodeKind;

namespace System.Text.RegularExpressions;

// Escapes and character classes.
internal sealed partial class RegexParser
{
    public static string Unescape(string text)
    {
        var parser = new RegexParser(text, RegexOptions.None, null);
        TextBuffer result = default;
        while (!parser.IsAtEnd)
        {
            result.Append(parser.Character());
        }

        return result.ToString();
    }

    private static RegexNode SetNode(CharClass set) => new RegexNode(Kind.Set) { Set = set };

    private CharClass NewClass() => new CharClass { IgnoresCase = Has(RegexOptions.IgnoreCase) };

    private RegexNode Literal(char c) =>
        Has(RegexOptions.IgnoreCase) && char.IsLetter(c)
            ? SetNode(NewClass().Add(c, c))
            : new RegexNode(Kind.Char) { Value = c };

    private RegexNode Escape()
    {
        int start = position;
        if (!IsAtEnd && "AzZGbB".Contains(pattern[position]))
        {
            return new RegexNode(Kind.Anchor) { Value = pattern[position++] };
        }

        if (Take("k<") || Take("k'"))
        {
            string name = Name();
            return Take(">") || Take("'") ? Reference(name) : throw Error("Malformed \\k<...> named back reference.");
        }

        // A number of several digits that names no group is an octal code.
        if (!Take("0") && Number() is int number && number > 0 && (number < 10 || groups.SlotOf(number) >= 0))
        {
            return Reference(number.ToString());
        }

        position = start - 1;
        CharClass set = NewClass();
        return ClassEscape(set) ? SetNode(set) : Literal(Character());
    }

    private RegexNode Reference(string name) =>
        new RegexNode(Kind.Reference) { Value = SlotOf(name), IgnoresCase = Has(RegexOptions.IgnoreCase) };

    private CharClass Brackets()
    {
        CharClass set = NewClass();
        set.IsNegated = Take("^");
        for (bool isFirst = true; isFirst || !Take("]"); isFirst = false)
        {
            if (IsAtEnd)
            {
                throw Error("Unterminated [] set.");
            }

            if (!isFirst && Take("-["))
            {
                set.Subtracted = Brackets();
                return Take("]") ? set : throw Error("A subtraction must be the last element in a character class.");
            }

            if (!ClassEscape(set))
            {
                char first = Character();
                bool isRange = position + 1 < pattern.Length && pattern[position + 1] != ']'
                    && pattern[position + 1] != '[' && Take("-");
                char last = isRange ? Character() : first;
                set.Add(first, first <= last ? last : throw Error("[x-y] range in reverse order."));
            }
        }

        return set;
    }

    private bool ClassEscape(CharClass set)
    {
        if (position + 1 >= pattern.Length || pattern[position] != '\\' || !"dDwWsSpP".Contains(pattern[position + 1]))
        {
            return false;
        }

        char letter = pattern[position + 1];
        position += 2;
        if (letter != 'p' && letter != 'P')
        {
            set.AddShorthand(letter, Has(RegexOptions.ECMAScript));
        }
        else if (!Take("{") || !set.AddCategory(Name(), letter == 'P') || !Take("}"))
        {
            throw Error("Unknown property; only the general categories of Unicode are built in.");
        }

        return true;
    }

    // One character, plain or escaped.
    private char Character()
    {
        if (!Take("\\"))
        {
            return pattern[position++];
        }

        char letter = IsAtEnd ? throw Error("Illegal \\ at end of pattern.") : pattern[position++];
        if (char.IsBetween(letter, '0', '7'))
        {
            position--;
            return (char)(byte)Code(8, 1, 3);
        }

        return letter switch
        {
            'x' => (char)Code(16, 2, 2),
            'u' => (char)Code(16, 4, 4),
            'c' when !IsAtEnd => (char)(pattern[position++] & 31),
            _ when "abefnrtv".IndexOf(letter) is int index && index >= 0 => "\a\b\u001B\f\n\r\t\v"[index],
            _ => CharClass.IsWord(letter) ? throw Error("Unrecognized escape sequence \\" + letter + ".") : letter,
        };
    }

    private int Code(int radix, int fewest, int most)
    {
        int code = 0;
        int count = 0;
        for (; count < most && !IsAtEnd && (uint)Convert.HexDigit(pattern[position]) < radix; count++)
        {
            code = code * radix + Convert.HexDigit(pattern[position++]);
        }

        return count >= fewest ? code : throw Error("Insufficient or invalid hexadecimal digits.");
    }
}
