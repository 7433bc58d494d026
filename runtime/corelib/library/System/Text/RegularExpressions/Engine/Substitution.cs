namespace System.Text.RegularExpressions;

/// <summary>Expands the <c>$</c> references of a replacement.</summary>
internal static class Substitution
{
    public static string Expand(string replacement, Match match, GroupTable groups)
    {
        TextBuffer result = default;
        ReadOnlySpan<char> rest = replacement;
        for (int dollar; (dollar = rest.IndexOf('$')) >= 0;)
        {
            result.Append(rest.Slice(0, dollar));
            rest = rest.Slice(dollar + 1);
            string value = Resolve(rest, match, groups, out int length);
            result.Append(value ?? "$");
            rest = rest.Slice(value == null ? 0 : length);
        }

        return rest.Length == replacement.Length ? replacement : string.Concat(result.AsSpan(), rest);
    }

    // Gives null if the text starts with no reference.
    private static string Resolve(ReadOnlySpan<char> text, Match match, GroupTable groups, out int length)
    {
        length = 0;
        while (length < text.Length && char.IsAsciiDigit(text[length]))
        {
            length++;
        }

        if (length > 0 || text.StartsWith('{'))
        {
            string name =
                (length > 0 ? text.Slice(0, length) : text.Slice(1, Math.Max(text.IndexOf('}') - 1, 0))).ToString();
            length = length > 0 ? length : name.Length + 2;
            return groups.SlotOf(name) is int slot && slot >= 0 ? match.GroupAt(slot).Value : null;
        }

        length = 1;
        return (text.IsEmpty ? '\0' : text[0]) switch
        {
            '$' => "$",
            '&' => match.Value,
            '`' => match.Text.Substring(0, match.Index),
            '\'' => match.Text.Substring(match.Index + match.Length),
            '+' => match.GroupAt(groups.Names.Count - 1).Value,
            '_' => match.Text,
            _ => null,
        };
    }
}
