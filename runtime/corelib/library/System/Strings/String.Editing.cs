using System.Globalization;
using System.Runtime;
using System.Text;

namespace System;

// Making a string from another.
public sealed partial class String
{
    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length) => Keep(Part(startIndex, length));

    public string Insert(int startIndex, string value)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)startIndex, (uint)Length, "startIndex");
        return Concat(Span.Slice(0, startIndex), Sought(value), Span.Slice(startIndex));
    }

    public string Remove(int startIndex) => Substring(0, Length - Part(startIndex, Length - startIndex).Length);

    public string Remove(int startIndex, int count)
    {
        Throw.IfNegative(startIndex, "startIndex");
        Throw.IfNegative(count, "count");
        ArgumentOutOfRangeException.ThrowIfGreaterThan(count, Length - startIndex, "count");
        return Concat(Span.Slice(0, startIndex), Span.Slice(startIndex + count));
    }

    public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');

    public string PadLeft(int totalWidth, char paddingChar) => Pad(totalWidth, paddingChar, totalWidth - Length);

    public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');

    public string PadRight(int totalWidth, char paddingChar) => Pad(totalWidth, paddingChar, 0);

    public string Trim() => Keep(Span.Trim());

    public string Trim(char trimChar) => Keep(Span.Trim(trimChar));

    public string Trim(params char[] trimChars) => Keep(Span.Trim(new ReadOnlySpan<char>(trimChars)));

    public string TrimStart() => Keep(Span.TrimStart());

    public string TrimStart(char trimChar) => Keep(Span.TrimStart(trimChar));

    public string TrimStart(params char[] trimChars) => Keep(Span.TrimStart(new ReadOnlySpan<char>(trimChars)));

    public string TrimEnd() => Keep(Span.TrimEnd());

    public string TrimEnd(char trimChar) => Keep(Span.TrimEnd(trimChar));

    public string TrimEnd(params char[] trimChars) => Keep(Span.TrimEnd(new ReadOnlySpan<char>(trimChars)));

    public string ToUpper() => ChangeCase(true);

    public string ToUpper(CultureInfo culture) => ChangeCase(true);

    public string ToUpperInvariant() => ChangeCase(true);

    public string ToLower() => ChangeCase(false);

    public string ToLower(CultureInfo culture) => ChangeCase(false);

    public string ToLowerInvariant() => ChangeCase(false);

    public string Normalize(NormalizationForm normalizationForm = NormalizationForm.FormC) =>
        NormalizeText(this, Checked(normalizationForm))
            ?? throw new ArgumentException("String contains invalid Unicode code points.");

    public bool IsNormalized(NormalizationForm normalizationForm = NormalizationForm.FormC) =>
        Normalize(normalizationForm) == this;

    public string Replace(char oldChar, char newChar)
    {
        if (!Contains(oldChar))
        {
            return this;
        }

        string text = Create(Span);
        text.Unpublished.Replace(oldChar, newChar);
        return text;
    }

    public string Replace(string oldValue, string newValue) => Replace(oldValue, newValue, StringComparison.Ordinal);

    public string Replace(string oldValue, string newValue, bool ignoreCase, CultureInfo culture) =>
        Replace(oldValue, newValue, ComparisonOf(ignoreCase));

    public string Replace(string oldValue, string newValue, StringComparison comparisonType)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue, "oldValue");
        if (!MemoryExtensions.IgnoresCase(comparisonType))
        {
            return ReplaceExactly(oldValue, newValue ?? "");
        }

        ReadOnlySpan<char> rest = Span;
        TextBuffer text = default;
        for (int index; (index = rest.IndexOf(oldValue.Span, comparisonType)) >= 0;)
        {
            text.Reserve(Length);
            text.Append(rest.Slice(0, index));
            text.Append(newValue);
            rest = rest.Slice(index + oldValue.Length);
        }

        return rest.Length == Length ? this : Concat(text.AsSpan(), rest);
    }

    public string ReplaceLineEndings(string replacementText = "\n")
    {
        Throw.IfNull(replacementText, "replacementText");
        TextBuffer text = default;
        string before = null;
        foreach (ReadOnlySpan<char> line in Span.EnumerateLines())
        {
            text.Append(before);
            text.Append(line);
            before = replacementText;
        }

        return text.ToString();
    }

    // Counting first costs less than a buffer that the result is then copied from.
    private string ReplaceExactly(string oldValue, string newValue)
    {
        int index = IndexOf(oldValue);
        if (index < 0)
        {
            return this;
        }

        int count = 1 + Span.Slice(index + oldValue.Length).Count(oldValue.Span);
        string text = Intrinsic.NewString(checked(Length + count * (newValue.Length - oldValue.Length)));
        ReadOnlySpan<char> rest = Span;
        int end = 0;
        for (; count > 0; index = --count > 0 ? rest.IndexOf(oldValue.Span) : 0)
        {
            rest.Slice(0, index).CopyTo(text.Unpublished.Slice(end));
            end = text.Put(end + index, newValue);
            rest = rest.Slice(index + oldValue.Length);
        }

        rest.CopyTo(text.Unpublished.Slice(end));
        return text;
    }

    private string Pad(int totalWidth, char paddingChar, int position)
    {
        Throw.IfNegative(totalWidth, "totalWidth");
        if (totalWidth <= Length)
        {
            return this;
        }

        string text = Create(paddingChar, totalWidth);
        text.Put(position, this);
        return text;
    }

    private string ChangeCase(bool toUpper)
    {
        string text = Create(Span);
        return MemoryExtensions.ChangeCaseInPlace(text.Unpublished, toUpper) ? text : this;
    }

    private static int Checked(NormalizationForm form) => (int)form is 1 or 2 or 5 or 6
        ? (int)form
        : throw new ArgumentException("Invalid or unsupported normalization form.", "normalizationForm");

    private static extern string NormalizeText(string text, int form);
}
