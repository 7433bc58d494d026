using System.Collections;
using System.Runtime;

namespace System;

/// <summary>The base of all arrays. This part works on any array, knowing its element type only at run time.</summary>
public abstract partial class Array : IList, ICloneable, IStructuralEquatable, IStructuralComparable
{
    private protected Array()
    {
    }

    public static int MaxLength => 0x7FFFFFC7;

    public int Length => Intrinsic.Length(this);

    public long LongLength => Length;

    public int Rank => TypeFacts.RankOf(this);

    public bool IsFixedSize => true;

    public bool IsReadOnly => false;

    public bool IsSynchronized => false;

    public object SyncRoot => this;

    int ICollection.Count => Length;

    private Type ElementType => ArrayLayout.Of(this).ElementType;

    object IList.this[int index]
    {
        get => GetValue(index);
        set => SetValue(value, index);
    }

    public static Array CreateInstance(Type elementType, int length) =>
        CreateInstance(elementType, new int[] { length });

    public static Array CreateInstance(Type elementType, params int[] lengths)
    {
        if (Throw.IfNull(lengths, "lengths").Length == 0)
        {
            Throw.Argument("Must provide at least one rank.");
        }

        foreach (int length in lengths)
        {
            Throw.IfNegative(length, "length");
        }

        return TypeFacts.NewArray(Throw.IfNull(elementType, "elementType"), lengths);
    }

    public int GetLength(int dimension)
    {
        // After the length, and its padding, an array of a higher rank has its dimensions.
        int rank = ArrayLayout.Of(this).Rank;
        if ((uint)dimension >= (uint)rank)
        {
            throw new IndexOutOfRangeException("Array does not have that many dimensions.");
        }

        ref int length = ref Intrinsic.AsRef<byte, int>(ref Intrinsic.ObjectData(this));
        return Intrinsic.Add(ref length, rank == 1 ? 0 : 2 + dimension);
    }

    public long GetLongLength(int dimension) => GetLength(dimension);

    public int GetLowerBound(int dimension) => Math.Min(GetLength(dimension), 0);

    public int GetUpperBound(int dimension) => GetLength(dimension) - 1;

    public object GetValue(int index) => GetAt(Flatten(new ReadOnlySpan<int>(in index)));

    public object GetValue(params int[] indices) => GetAt(Flatten(Throw.IfNull(indices, "indices")));

    public void SetValue(object value, int index) => SetAt(Flatten(new ReadOnlySpan<int>(in index)), value);

    public void SetValue(object value, params int[] indices) => SetAt(Flatten(Throw.IfNull(indices, "indices")), value);

    public object Clone() => MemberwiseClone();

    public IEnumerator GetEnumerator() => new ArrayEnumerator(this);

    public void CopyTo(Array array, int index) => Copy(this, 0, array, index, Length);

    public static void Clear(Array array) => Clear(array, 0, Throw.IfNull(array, "array").Length);

    public static void Clear(Array array, int index, int length)
    {
        if (!Throw.IsRange(index, length, Throw.IfNull(array, "array").Length))
        {
            Faults.IndexOutOfRange();
        }

        var layout = ArrayLayout.Of(array);
        Bulk.Clear(ref layout.Element(array, index), (nint)length * layout.ElementSize, layout.HasReferences);
    }

    public static void Copy(Array sourceArray, Array destinationArray, long length) =>
        Copy(sourceArray, 0, destinationArray, 0, length);

    public static void Copy(
        Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex, long length)
    {
        var from = ArrayLayout.Of(Throw.IfNull(sourceArray, "sourceArray"));
        var to = ArrayLayout.Of(Throw.IfNull(destinationArray, "destinationArray"));
        if (from.Rank != to.Rank)
        {
            throw new RankException("The specified arrays must have the same number of dimensions.");
        }

        RequireRun(sourceArray, sourceIndex, length, "Source", "source");
        RequireRun(destinationArray, destinationIndex, length, "Destination", "destination");
        ref byte source = ref from.Element(sourceArray, (nint)sourceIndex);
        ref byte destination = ref to.Element(destinationArray, (nint)destinationIndex);
        if (from != to && !NeedsNoConversion(from.ElementType, to.ElementType))
        {
            CopyConverting(sourceArray, (int)sourceIndex, destinationArray, (int)destinationIndex, (int)length);
        }
        else if (from.HasReferences)
        {
            JitHelpers.MoveReferences(ref destination, ref source, (nint)length * from.ElementSize);
        }
        else
        {
            Bulk.MoveBytes(ref destination, ref source, (nint)length * from.ElementSize);
        }
    }

    public static void ConstrainedCopy(
        Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length) =>
        Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);

    int IList.Add(object value) => throw Throw.FixedSize();

    void IList.Insert(int index, object value) => throw Throw.FixedSize();

    void IList.Remove(object value) => throw Throw.FixedSize();

    void IList.RemoveAt(int index) => throw Throw.FixedSize();

    void IList.Clear() => Clear(this);

    bool IList.Contains(object value) => IndexOf(this, value) >= 0;

    int IList.IndexOf(object value) => IndexOf(this, value);

    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        other is Array && Structure.AreEqual(this, other, comparer);

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Structure.Hash(this, comparer);

    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Structure.Compare(this, other, comparer);

    /// <summary>The byte at an offset from the first element, unchecked.</summary>
    internal ref byte Bytes(nint offset) => ref ArrayLayout.Of(this).Bytes(this, offset);

    /// <summary>The element at a position in memory, which the caller has checked.</summary>
    internal object GetAt(int position)
    {
        Type type = ElementType;
        ref byte element = ref Bytes((nint)position * TypeFacts.SizeOf(type));
        return type.IsValueType ? TypeFacts.Box(type, ref element) : Intrinsic.AsRef<byte, object>(ref element);
    }

    private void SetAt(int position, object value)
    {
        Type type = ElementType;
        if (value != null && !type.IsInstanceOfType(value))
        {
            if (!Widens(value.GetType(), type))
            {
                if (type.IsPrimitive && value.GetType().IsPrimitive)
                {
                    Throw.Argument("Cannot widen from source type to target type.");
                }

                Faults.InvalidCast(value, type);
            }

            value = Convert.ChangeType(value is char unit ? (ushort)unit : value, type);
        }

        nint size = TypeFacts.SizeOf(type);
        ref byte element = ref Bytes(position * size);
        if (value == null)
        {
            JitHelpers.Clear(ref element, size);
        }
        else if (type.IsValueType)
        {
            TypeFacts.Unbox(type, value, ref element);
        }
        else
        {
            Intrinsic.AsRef<byte, object>(ref element) = value;
        }
    }

    private static bool NeedsNoConversion(Type from, Type to) =>
        from == to || (!from.IsValueType && to.IsAssignableFrom(from));

    private static void CopyConverting(Array source, int sourceIndex, Array target, int targetIndex, int length)
    {
        Type from = source.ElementType;
        Type to = target.ElementType;
        if (!to.IsAssignableFrom(from) && !from.IsAssignableFrom(to) && !Widens(from, to))
        {
            throw new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");
        }

        for (int index = 0; index < length; index++)
        {
            target.SetAt(targetIndex + index, source.GetAt(sourceIndex + index));
        }
    }

    // Whether one primitive converts to another implicitly. Their codes alternate signed and unsigned, by size.
    private static bool Widens(Type from, Type to)
    {
        TypeCode source = Type.GetTypeCode(from) == TypeCode.Char ? TypeCode.UInt16 : Type.GetTypeCode(from);
        TypeCode target = Type.GetTypeCode(to);
        return !to.IsEnum && source >= TypeCode.SByte && source <= target && target <= TypeCode.Double
            && (target >= TypeCode.Single || (int)source % 2 == 0 || (int)target % 2 == 1);
    }

    private int Flatten(ReadOnlySpan<int> indices)
    {
        if (indices.Length != Rank)
        {
            Throw.Argument("Indices length does not match the array rank.");
        }

        int position = 0;
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            int index = indices[dimension];
            if ((uint)index >= (uint)GetLength(dimension))
            {
                Faults.IndexOutOfRange();
            }

            position = position * GetLength(dimension) + index;
        }

        return position;
    }

    private static void RequireRun(Array array, long index, long length, string side, string name)
    {
        if ((index | length) < 0 || length > array.Length - index)
        {
            throw NotRun(index, length, side, name);
        }
    }

    private static ArgumentException NotRun(long index, long length, string side, string name)
    {
        if (index < 0 || length < 0)
        {
            Throw.Negative(length < 0 ? "length" : name + "Index");
        }

        return new ArgumentException(
            side + " array was not long enough. Check the " + name + " index, length, and the array's lower bounds.",
            name + "Array");
    }
}
