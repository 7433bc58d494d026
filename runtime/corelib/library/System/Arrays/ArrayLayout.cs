using System.Runtime;

namespace System;

/// <summary>What the arrays of one type look like in memory, asked of the runtime once.</summary>
internal sealed class ArrayLayout
{
    public readonly Type ElementType;
    public readonly int ElementSize;
    public readonly bool HasReferences;
    public readonly int Rank;

    // From the end of the header, past the length and any dimensions.
    private readonly int dataOffset;

    private ArrayLayout(Array array)
    {
        ElementType = array.GetType().GetElementType();
        ElementSize = TypeFacts.SizeOf(ElementType);
        HasReferences = TypeFacts.HasReferences(ElementType);
        Rank = array.Rank;
        dataOffset = 8 + (Rank == 1 ? 0 : (Rank + 1) / 2 * 8);
    }

    public static ArrayLayout Of(Array array) => array.GetType().arrayLayout ?? Learn(array);

    /// <summary>The byte at an offset from the first element of an array with this layout, unchecked.</summary>
    public ref byte Bytes(Array array, nint offset) =>
        ref Intrinsic.AddBytes(ref Intrinsic.ObjectData(array), dataOffset + offset);

    /// <summary>The element at a position in memory, unchecked.</summary>
    public ref byte Element(Array array, nint position) => ref Bytes(array, position * ElementSize);

    private static ArrayLayout Learn(Array array) => array.GetType().arrayLayout = new ArrayLayout(array);
}
