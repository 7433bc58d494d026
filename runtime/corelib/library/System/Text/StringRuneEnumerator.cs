using System.Collections;
using System.Collections.Generic;

namespace System.Text;

/// <summary>Enumerates the scalar values of a string, with the replacement character for a lone surrogate.</summary>
public struct StringRuneEnumerator : IEnumerable<Rune>, IEnumerator<Rune>
{
    private readonly string text;
    private int next;

    internal StringRuneEnumerator(string text) => this.text = text;

    public Rune Current { get; private set; }

    object IEnumerator.Current => Current;

    public StringRuneEnumerator GetEnumerator() => this;

    public bool MoveNext()
    {
        if (next >= text.Length)
        {
            return false;
        }

        Current = Rune.TryGetRuneAt(text, next, out Rune rune) ? rune : Rune.ReplacementChar;
        next += Current.Utf16SequenceLength;
        return true;
    }

    IEnumerator<Rune> IEnumerable<Rune>.GetEnumerator() => this;

    IEnumerator IEnumerable.GetEnumerator() => this;

    void IEnumerator.Reset() => next = 0;

    void IDisposable.Dispose()
    {
    }
}
