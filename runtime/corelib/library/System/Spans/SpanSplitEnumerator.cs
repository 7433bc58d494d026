namespace System;

public static partial class MemoryExtensions
{
    /// <summary>The ranges between the separators of a span.</summary>
    public ref struct SpanSplitEnumerator<T> where T : IEquatable<T>
    {
        private readonly ReadOnlySpan<T> separator;
        private readonly bool isAnyOf;
        private int next;

        internal SpanSplitEnumerator(ReadOnlySpan<T> source, ReadOnlySpan<T> separator, bool isAnyOf)
        {
            Source = source;
            this.separator = separator;
            this.isAnyOf = isAnyOf;
        }

        public ReadOnlySpan<T> Source { get; }

        public Range Current { get; private set; }

        public SpanSplitEnumerator<T> GetEnumerator() => this;

        public bool MoveNext()
        {
            if (next < 0)
            {
                return false;
            }

            ReadOnlySpan<T> rest = Source.Slice(next);
            int length = isAnyOf ? rest.IndexOfAny(separator) : separator.IsEmpty ? -1 : rest.IndexOf(separator);
            Current = new Range(next, length < 0 ? Source.Length : next + length);
            next = length < 0 ? -1 : next + length + (isAnyOf ? 1 : separator.Length);
            return true;
        }
    }
}
