using System.Collections.Generic;

namespace System.Globalization;

/// <summary>A string as its text elements: what a reader takes for single characters.</summary>
public class StringInfo(string value)
{
    private const int FirstWindow = 16;

    private int[] starts;

    public StringInfo() : this("")
    {
    }

    public string String
    {
        get;
        set => (field, starts) = (Throw.IfNull(value, "value"), null);
    } = Throw.IfNull(value, "value");

    public int LengthInTextElements => Starts.Length;

    private int[] Starts => starts ??= ParseCombiningCharacters(String);

    public static int GetNextTextElementLength(string str, int index = 0) =>
        GetNextTextElementLength(Throw.IfNull(str, "str").AsSpan(index));

    /// <remarks>What follows an element is only needed up to its next character, so a window on it will do.</remarks>
    public static int GetNextTextElementLength(ReadOnlySpan<char> str)
    {
        for (long window = FirstWindow; ; window *= 2)
        {
            int length = FirstElementLength(str.Slice(0, (int)Math.Min(window, str.Length)));
            if (length + 2 <= window)
            {
                return length;
            }
        }
    }

    public static string GetNextTextElement(string str, int index = 0) =>
        str.Substring(index, GetNextTextElementLength(str, index));

    public static TextElementEnumerator GetTextElementEnumerator(string str, int index = 0) =>
        new(Throw.IfNull(str, "str").Substring(index));

    public static int[] ParseCombiningCharacters(string str)
    {
        var starts = new List<int>();
        for (int start = 0; start < Throw.IfNull(str, "str").Length; start += GetNextTextElementLength(str, start))
        {
            starts.Add(start);
        }

        return starts.ToArray();
    }

    public string SubstringByTextElements(int startingTextElement) =>
        SubstringByTextElements(startingTextElement, Starts.Length - startingTextElement);

    public string SubstringByTextElements(int startingTextElement, int lengthInTextElements)
    {
        Throw.IfNotIndex(startingTextElement, Starts.Length, "startingTextElement");
        Throw.IfNotPosition(lengthInTextElements, Starts.Length - startingTextElement, "lengthInTextElements");
        int end = startingTextElement + lengthInTextElements;
        return String[Starts[startingTextElement]..(end < Starts.Length ? Starts[end] : String.Length)];
    }

    public override bool Equals(object value) => value is StringInfo other && String == other.String;

    public override int GetHashCode() => String.GetHashCode();

    private static extern int FirstElementLength(ReadOnlySpan<char> text);
}
