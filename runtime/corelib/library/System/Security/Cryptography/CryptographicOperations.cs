using System.Runtime.CompilerServices;

namespace System.Security.Cryptography;

/// <summary>Ways to handle secrets.</summary>
public static class CryptographicOperations
{
    /// <summary>Takes the same time wherever the two differ.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool FixedTimeEquals(ReadOnlySpan<byte> left, ReadOnlySpan<byte> right)
    {
        int difference = left.Length ^ right.Length;
        for (int index = 0; index < left.Length && left.Length == right.Length; index++)
        {
            difference |= left[index] ^ right[index];
        }

        return difference == 0;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void ZeroMemory(Span<byte> buffer) => buffer.Clear();
}
