namespace System.Globalization;

/// <summary>The invariant culture's rules of letter case.</summary>
public sealed class TextInfo
{
    internal TextInfo()
    {
    }

    public string ListSeparator => ",";

    public char ToLower(char c) => char.ToLowerInvariant(c);

    public char ToUpper(char c) => char.ToUpperInvariant(c);

    public string ToLower(string str) => Throw.IfNull(str, "str").ToLowerInvariant();

    public string ToUpper(string str) => Throw.IfNull(str, "str").ToUpperInvariant();

    /// <summary>Capitalises each word, and leaves those that are all capitals as they are.</summary>
    public string ToTitleCase(string str)
    {
        char[] chars = Throw.IfNull(str, "str").ToCharArray();
        for (int start = 0; start < chars.Length; start++)
        {
            if (!char.IsLetter(chars[start]))
            {
                continue;
            }

            int end = start;
            bool hasLower = false;
            for (; end < chars.Length && (char.IsLetterOrDigit(chars[end]) || chars[end] == '\''); end++)
            {
                hasLower |= char.IsLower(chars[end]);
            }

            chars[start] = ToUpper(chars[start]);
            for (int index = start + 1; hasLower && index < end; index++)
            {
                chars[index] = ToLower(chars[index]);
            }

            start = end;
        }

        return new string(chars);
    }
}
