using System.Collections;

namespace System.Globalization;

/// <summary>Steps through the text elements of a string.</summary>
public class TextElementEnumerator : IEnumerator
{
    private readonly string text;
    private string element;
    private int end;

    internal TextElementEnumerator(string text) => this.text = text;

    public object Current => GetTextElement();

    public int ElementIndex => end - GetTextElement().Length;

    public string GetTextElement() =>
        element ?? throw new InvalidOperationException("Enumeration has either not started or has already finished.");

    public bool MoveNext()
    {
        element = end < text.Length ? StringInfo.GetNextTextElement(text, end) : null;
        end += element?.Length ?? 0;
        return element != null;
    }

    public void Reset() => (element, end) = (null, 0);
}
