using System.Collections.Generic;
using System.Globalization;

namespace System.Text.RegularExpressions;

/// <summary>A set of characters.</summary>
internal sealed class CharClass
{
    // In the order of UnicodeCategory.
    private const string CategoryNames = "LuLlLtLmLoMnMcMeNdNlNoZsZlZpCcCfCsCoPcPdPsPePiPfPoSmScSkSoCn";
    private const int WordCategories = 0b1_0111_1111 | (1 << (int)UnicodeCategory.ConnectorPunctuation);
    private const int DigitCategories = 1 << (int)UnicodeCategory.DecimalDigitNumber;

    // The two ends of each range.
    private readonly List<char> ranges = new List<char>();
    private int categories;
    private bool hasSpaces;
    private bool hasOthersThanSpaces;

    public bool IsNegated;
    public bool IgnoresCase;
    public CharClass Subtracted;

    // Each is worked out once, since most patterns have them.
    private static (int Categories, AsciiSet Members)[] Shorthands { get; } =
    [
        (WordCategories, AsciiSet.Of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz".AsSpan())),
        (DigitCategories, AsciiSet.Of("0123456789".AsSpan())),
    ];

    public static bool IsWord(char c) =>
        c < 128
            ? char.IsAsciiLetterOrDigit(c) || c == '_'
            : (WordCategories >> (int)char.GetUnicodeCategory(c) & 1) != 0;

    public CharClass Add(char first, char last)
    {
        ranges.Add(first);
        ranges.Add(last);
        return this;
    }

    /// <summary>
    /// Adds the class of one of the escapes <c>\d</c>, <c>\w</c> and <c>\s</c>, or in capitals its complement.
    /// </summary>
    public void AddShorthand(char letter, bool isAsciiOnly)
    {
        bool isComplement = char.IsAsciiLetterUpper(letter);
        char kind = char.ToLowerInvariant(letter);
        if (isAsciiOnly)
        {
            // The complement's ends are one step outside those of the ranges.
            string ends = kind == 'd' ? "09" : kind == 'w' ? "09AZ__az" : "\t\r  ";
            for (int index = isComplement ? -1 : 0; index < ends.Length; index += 2)
            {
                int step = isComplement ? 1 : 0;
                Add(
                    (char)(index < 0 ? 0 : ends[index] + step), index + 1 == ends.Length
                        ? char.MaxValue
                        : (char)(ends[index + 1] - step));
            }
        }
        else if (kind == 's')
        {
            hasSpaces |= !isComplement;
            hasOthersThanSpaces |= isComplement;
        }
        else
        {
            categories |= (kind == 'd' ? DigitCategories : WordCategories) ^ (isComplement ? -1 : 0);
        }
    }

    /// <summary>Adds a general category such as <c>Lu</c>, or all that start with a letter.</summary>
    public bool AddCategory(string name, bool isComplement)
    {
        int mask = 0;
        for (int index = 0; name != "" && index < CategoryNames.Length / 2; index++)
        {
            mask |= CategoryNames.AsSpan(2 * index, 2).StartsWith(name.AsSpan()) ? 1 << index : 0;
        }

        categories |= isComplement ? ~mask : mask;
        return mask != 0;
    }

    /// <summary>The members in ASCII, and whether there may be others.</summary>
    public AsciiSet Outline()
    {
        AsciiSet spaces = AsciiSet.Of("\t\n\v\f\r ".AsSpan());
        AsciiSet set = (hasSpaces ? spaces : default) | (hasOthersThanSpaces ? ~spaces : default) | InCategories();
        for (int index = 0; index < ranges.Count; index += 2)
        {
            set.Add(ranges[index], ranges[index + 1]);
        }

        for (int upper = 'A'; IgnoresCase && upper <= 'Z'; upper++)
        {
            if (set.Contains(upper) || set.Contains(upper | 32))
            {
                set.Add(upper);
                set.Add(upper | 32);
            }
        }

        bool hasOthers = set.HasOthers || IsNegated || IgnoresCase || hasSpaces || categories != 0;
        set = (IsNegated ? ~set : set) & ~(Subtracted?.Outline() ?? default);
        set.HasOthers = hasOthers;
        return set;
    }

    public bool Contains(char c)
    {
        bool isListed = Lists(c)
            || (IgnoresCase && (Lists(char.ToUpperInvariant(c)) || Lists(char.ToLowerInvariant(c))));
        return isListed != IsNegated && (Subtracted == null || !Subtracted.Contains(c));
    }

    private AsciiSet InCategories()
    {
        foreach (var (known, members) in Shorthands)
        {
            if (categories == known || categories == ~known)
            {
                return categories == known ? members : ~members;
            }
        }

        AsciiSet set = default;
        for (char c = '\0'; categories != 0 && c < 128; c++)
        {
            if (IsInCategories(c))
            {
                set.Add(c);
            }
        }

        return set;
    }

    private bool IsInCategories(char c) => (categories >> (int)char.GetUnicodeCategory(c) & 1) != 0;

    private bool Lists(char c)
    {
        for (int index = 0; index < ranges.Count; index += 2)
        {
            if (c >= ranges[index] && c <= ranges[index + 1])
            {
                return true;
            }
        }

        return (char.IsWhiteSpace(c) ? hasSpaces : hasOthersThanSpaces)
            || (categories != 0 && IsInCategories(c));
    }
}
