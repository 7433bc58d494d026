namespace System.Collections;

/// <summary>A position in an <see cref="IDictionary"/>.</summary>
public interface IDictionaryEnumerator : IEnumerator
{
    DictionaryEntry Entry { get; }

    object Key { get; }

    object Value { get; }
}
