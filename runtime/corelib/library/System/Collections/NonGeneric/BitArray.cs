namespace System.Collections;

/// <summary>Booleans, packed thirty-two to a word.</summary>
public sealed class BitArray : ICollection, ICloneable
{
    // The bits past the length are always clear.
    private int[] words = [];
    private int length;

    public BitArray(int length, bool defaultValue = false)
    {
        Throw.IfNegative(length, "length");
        Length = length;
        SetAll(defaultValue);
    }

    public BitArray(bool[] values) : this(Throw.IfNull(values, "values").Length)
    {
        for (int i = 0; i < values.Length; i++)
        {
            this[i] = values[i];
        }
    }

    public BitArray(byte[] bytes) : this(checked(8 * Throw.IfNull(bytes, "bytes").Length)) =>
        Buffer.BlockCopy(bytes, 0, words, 0, bytes.Length);

    public BitArray(int[] values) : this(checked(32 * Throw.IfNull(values, "values").Length)) =>
        values.CopyTo(words, 0);

    public BitArray(BitArray bits) : this(Throw.IfNull(bits, "bits").length) => Or(bits);

    public int Count => length;

    public bool IsReadOnly => false;

    public bool IsSynchronized => false;

    public object SyncRoot => this;

    public int Length
    {
        get => length;
        set
        {
            Throw.IfNegative(value, "value");
            Array.Resize(ref words, (int)((value + 31L) >> 5));
            length = value;
            ClearExcess();
        }
    }

    public bool this[int index]
    {
        get => Get(index);
        set => Set(index, value);
    }

    public bool Get(int index)
    {
        Throw.IfNotIndex(index, length, "index");
        return (words[index >> 5] >> index & 1) != 0;
    }

    public void Set(int index, bool value)
    {
        Throw.IfNotIndex(index, length, "index");
        ref int word = ref words[index >> 5];
        word = value ? word | 1 << index : word & ~(1 << index);
    }

    public void SetAll(bool value)
    {
        Array.Fill(words, value ? -1 : 0);
        ClearExcess();
    }

    public bool HasAnySet() => Array.Exists(words, static word => word != 0);

    public bool HasAllSet() => !new BitArray(this).Not().HasAnySet();

    public BitArray Not() => Combine(this, static (word, _) => ~word);

    public BitArray And(BitArray value) => Combine(value, static (left, right) => left & right);

    public BitArray Or(BitArray value) => Combine(value, static (left, right) => left | right);

    public BitArray Xor(BitArray value) => Combine(value, static (left, right) => left ^ right);

    public BitArray RightShift(int count)
    {
        Throw.IfNegative(count, "count");
        for (int i = 0; i < words.Length; i++)
        {
            words[i] = WordAt(32L * i + count);
        }

        return this;
    }

    public BitArray LeftShift(int count)
    {
        Throw.IfNegative(count, "count");
        for (int i = words.Length - 1; i >= 0; i--)
        {
            words[i] = WordAt(32L * i - count);
        }

        return ClearExcess();
    }

    public object Clone() => new BitArray(this);

    public void CopyTo(Array array, int index)
    {
        switch (Throw.IfNull(array, "array"))
        {
            case int[] integers:
                words.CopyTo(integers, index);
                break;
            case byte[] bytes:
                Buffer.BlockCopy(words, 0, bytes, index, (int)((length + 7L) >> 3));
                break;
            case bool[] flags:
                Untyped.CopyTo(Linq.Enumerable.Cast<bool>(this), flags, index);
                break;
            default:
                throw new ArgumentException("A BitArray is copied only to an int[], byte[] or bool[].", "array");
        }
    }

    public IEnumerator GetEnumerator()
    {
        for (int i = 0; i < length; i++)
        {
            yield return Get(i);
        }
    }

    /// <summary>The thirty-two bits from a position, which may lie outside the array.</summary>
    private int WordAt(long bit) => (int)((Word((bit >> 5) + 1) << 32 | Word(bit >> 5)) >> (int)(bit & 31));

    private ulong Word(long index) => (ulong)index < (ulong)words.Length ? (uint)words[index] : 0;

    private BitArray Combine(BitArray value, Func<int, int, int> operation)
    {
        if (Throw.IfNull(value, "value").length != length)
        {
            Throw.Argument("Array lengths must be the same.");
        }

        for (int i = 0; i < words.Length; i++)
        {
            words[i] = operation(words[i], value.words[i]);
        }

        return ClearExcess();
    }

    private BitArray ClearExcess()
    {
        if (length % 32 != 0)
        {
            words[^1] &= ~(-1 << length);
        }

        return this;
    }
}
