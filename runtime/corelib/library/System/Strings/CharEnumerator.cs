using System.Collections;
using System.Collections.Generic;

namespace System;

/// <summary>Enumerates the characters of a string.</summary>
public sealed class CharEnumerator : IEnumerator<char>
{
    private readonly string text;
    private int index = -1;

    internal CharEnumerator(string text) => this.text = text;

    public char Current => (uint)index < (uint)text.Length ? text[index] : throw ArrayEnumerator.NoCurrent(index);

    object IEnumerator.Current => Current;

    public bool MoveNext() => (index = Math.Min(index + 1, text.Length)) < text.Length;

    public void Reset() => index = -1;

    public void Dispose()
    {
    }
}
