namespace System.Buffers;

/// <summary>Writes to buffer writers.</summary>
public static class BuffersExtensions
{
    public static void Write<T>(this IBufferWriter<T> writer, ReadOnlySpan<T> value)
    {
        while (!value.IsEmpty)
        {
            Span<T> room = writer.GetSpan(value.Length);
            int count = room.IsEmpty ? throw new ArgumentOutOfRangeException("writer") : room.Length;
            count = Math.Min(count, value.Length);
            value.Slice(0, count).CopyTo(room);
            writer.Advance(count);
            value = value.Slice(count);
        }
    }
}
