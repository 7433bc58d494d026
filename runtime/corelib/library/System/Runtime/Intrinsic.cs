namespace System.Runtime;

/// <summary>
/// Operations that the JIT expands in place, in every mode. None checks anything unless it says so, and many can forge a
/// reference. A managed pointer must stay inside its object, or at most one element past the end of an array or string.
/// </summary>
internal static partial class Intrinsic
{
    public static extern T As<T>(object value) where T : class;
    public static extern ref TTo AsRef<TFrom, TTo>(ref TFrom source)
        where TFrom : allows ref struct where TTo : allows ref struct;

    /// <summary>Drops both the read-only state and the scope of a reference.</summary>
    public static extern ref T Writable<T>(scoped ref readonly T source) where T : allows ref struct;

    public static extern ref T Add<T>(ref T source, nint elements) where T : allows ref struct;
    public static extern ref T AddBytes<T>(ref T source, nint bytes) where T : allows ref struct;
    public static extern nint ByteOffset<T>(ref readonly T origin, ref readonly T target) where T : allows ref struct;
    public static extern bool AreSame<T>(ref readonly T left, ref readonly T right) where T : allows ref struct;
    public static extern ref T NullRef<T>() where T : allows ref struct;
    public static extern bool IsNullRef<T>(ref readonly T source) where T : allows ref struct;

    /// <summary>The address of a target that is pinned, or outside the heap.</summary>
    public static extern nint AddressOf<T>(ref readonly T source) where T : allows ref struct;
    public static extern ref T AtAddress<T>(nint address) where T : allows ref struct;

    /// <summary>Reads the bits of a value as another type of the same size.</summary>
    public static extern TTo BitCast<TFrom, TTo>(TFrom source)
        where TFrom : allows ref struct where TTo : allows ref struct;

    public static extern int SizeOf<T>() where T : allows ref struct;
    public static extern bool IsValueType<T>() where T : allows ref struct;
    public static extern bool IsEnum<T>() where T : allows ref struct;

    /// <summary>Whether <typeparamref name="T"/> is a reference, or holds a reference or managed pointer.</summary>
    public static extern bool HasReferences<T>() where T : allows ref struct;

    /// <summary>Whether <typeparamref name="T"/> is an integer, <c>char</c>, <c>bool</c> or enum.</summary>
    public static extern bool IsIntegral<T>() where T : allows ref struct;

    /// <summary>Whether an integral <typeparamref name="T"/> has a sign.</summary>
    public static extern bool IsSigned<T>() where T : allows ref struct;

    /// <summary>Widens an integral value by its own sign.</summary>
    public static extern long ToInt64<T>(T value);

    /// <summary>Truncates to an integral type.</summary>
    public static extern T FromInt64<T>(long value);

    /// <summary>Whether an object of exactly the first type can be cast to the second.</summary>
    public static extern bool IsAssignable<TFrom, TTo>() where TFrom : allows ref struct where TTo : allows ref struct;

    /// <summary>
    /// Calls <c>IEquatable&lt;T&gt;.Equals</c> without boxing. <typeparamref name="T"/> must implement it.
    /// </summary>
    public static extern bool CallEquatable<T>(ref T receiver, T other);

    /// <summary>As <see cref="CallEquatable"/>, for <c>IComparable&lt;T&gt;.CompareTo</c>.</summary>
    public static extern int CallComparable<T>(ref T receiver, T other);

    /// <summary>Runs the public constructor with no parameters, or throws <c>MissingMethodException</c>.</summary>
    public static extern T New<T>() where T : allows ref struct;

    /// <summary>The id in an object's header, after a null check.</summary>
    public static extern int TypeIdOf(object value);
    public static extern int TypeId<T>() where T : allows ref struct;

    /// <summary><c>value.GetType()</c>, after a null check.</summary>
    public static extern Type TypeOf(object value);

    /// <summary>The length of an array or string, after a null check.</summary>
    public static extern int Length(object arrayOrString);

    /// <summary>A constant dimension of an array whose rank is above one and above it, after a null check.</summary>
    public static extern int Dimension<TArray>(TArray array, int dimension);

    /// <summary>The first element of a one-dimensional array, after a null check.</summary>
    public static extern ref T ArrayData<T>(T[] array);

    /// <summary>The first character of a string, after a null check.</summary>
    public static extern ref char StringData(string text);

    /// <summary>The first byte after an object's header, after a null check.</summary>
    public static extern ref byte ObjectData(object value);

    /// <summary>A string of zeros, to fill before anything else sees it. A negative length overflows.</summary>
    public static extern string NewString(int length);

    /// <summary>
    /// <c>ref Add(ref first, index)</c> if <c>0 &lt;= index &lt; length</c>; else it throws
    /// <c>IndexOutOfRangeException</c>. The length must not be negative.
    /// </summary>
    public static extern ref T Element<T>(ref T first, int index, int length) where T : allows ref struct;

    public static extern void KeepAlive(object value);

    // T is a primitive, enum or reference; for arithmetic, an integer. Each returns the old value, and is a full fence.
    public static extern T CompareExchange<T>(ref T location, T value, T comparand);
    public static extern T Exchange<T>(ref T location, T value);
    public static extern T FetchAdd<T>(ref T location, T value);
    public static extern T FetchAnd<T>(ref T location, T value);
    public static extern T FetchOr<T>(ref T location, T value);
    public static extern T VolatileRead<T>(ref readonly T location);
    public static extern void VolatileWrite<T>(ref T location, T value);
    public static extern void MemoryBarrier();

    // T is float or double. Round goes to even; Min and Max yield NaN if either operand is, and order the zeros.
    public static extern T Sqrt<T>(T value);
    public static extern T Abs<T>(T value);
    public static extern T Floor<T>(T value);
    public static extern T Ceiling<T>(T value);
    public static extern T Truncate<T>(T value);
    public static extern T Round<T>(T value);
    public static extern T CopySign<T>(T magnitude, T sign);
    public static extern T Min<T>(T left, T right);
    public static extern T Max<T>(T left, T right);

    // T is an integer of 32 or 64 bits.
    public static extern T PopCount<T>(T value);
    public static extern T LeadingZeroCount<T>(T value);
    public static extern T TrailingZeroCount<T>(T value);
    public static extern T ReverseBytes<T>(T value);
    public static extern T RotateLeft<T>(T value, int count);

    /// <summary>The high half of a 128-bit product.</summary>
    public static extern ulong MultiplyHigh(ulong left, ulong right);
}
