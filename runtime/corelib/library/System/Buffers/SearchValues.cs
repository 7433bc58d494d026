namespace System.Buffers;

/// <summary>A set of values to search spans for.</summary>
public class SearchValues<T> where T : IEquatable<T>
{
    internal readonly T[] Values;

    internal SearchValues(ReadOnlySpan<T> values) => Values = values.ToArray();

    public bool Contains(T value) => Array.IndexOf(Values, value) >= 0;
}

/// <summary>Makes sets of values to search spans for.</summary>
public static class SearchValues
{
    public static SearchValues<char> Create(params ReadOnlySpan<char> values) => new SearchValues<char>(values);

    public static SearchValues<byte> Create(params ReadOnlySpan<byte> values) => new SearchValues<byte>(values);
}
