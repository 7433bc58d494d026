namespace System.Runtime;

/// <summary>
/// The 128 bits of a vector register. The virtual machine knows this type by name, and lays it out as one value.
/// </summary>
internal readonly struct Lanes
{
    public const int Size = 16;

    private readonly ulong low;
    private readonly ulong high;

    public static bool CanHold<T>() => IsFloat<T>()
        || (Intrinsic.IsIntegral<T>() && !Intrinsic.IsEnum<T>()
            && typeof(T) != typeof(bool) && typeof(T) != typeof(char));

    public static bool IsFloat<T>() => typeof(T) == typeof(float) || typeof(T) == typeof(double);

    /// <summary>How many values fill some bytes of vector.</summary>
    public static int CountIn<T>(int bytes) =>
        CanHold<T>() ? bytes / Intrinsic.SizeOf<T>()
        : throw new NotSupportedException("Specified type is not supported");

    public static T Number<T>(int value) => typeof(T) == typeof(float) ? Intrinsic.BitCast<float, T>(value)
        : typeof(T) == typeof(double) ? Intrinsic.BitCast<double, T>(value)
        : Intrinsic.FromInt64<T>(value);

    /// <summary>The lanes from an element on. The caller ensures that they are all there.</summary>
    public static ref Lanes At<T>(ref T first, int index) =>
        ref Intrinsic.AsRef<T, Lanes>(ref Intrinsic.Add(ref first, index));

    /// <summary>One half of a run of vectors, in lanes twice as wide.</summary>
    public static Lanes Widen<T>(Lanes vector, int half) =>
        half % 2 == 0 ? Intrinsic.LanesWidenLower<T>(vector) : Intrinsic.LanesWidenUpper<T>(vector);

    public static Lanes Divide<T>(Lanes left, Lanes right) =>
        IsFloat<T>() ? Intrinsic.LanesDivide<T>(left, right) : DivideIntegers<T>(left, right);

    public static Lanes Sqrt<T>(Lanes vector) =>
        IsFloat<T>() ? Intrinsic.LanesSqrt<T>(vector) : SqrtOfIntegers<T>(vector);

    // No processor here divides vectors of integers.
    private static Lanes DivideIntegers<T>(Lanes left, Lanes right)
    {
        for (int index = 0; index < CountIn<T>(Size); index++)
        {
            ref T lane = ref Element<T>(ref left, index);
            long dividend = Intrinsic.ToInt64(lane);
            long divisor = Intrinsic.ToInt64(Element<T>(ref right, index));
            lane = Intrinsic.FromInt64<T>(typeof(T) == typeof(int) ? (int)dividend / (int)divisor
                : Intrinsic.IsSigned<T>() ? dividend / divisor
                : (long)((ulong)dividend / (ulong)divisor));
        }

        return left;
    }

    private static Lanes SqrtOfIntegers<T>(Lanes vector)
    {
        for (int index = 0; index < CountIn<T>(Size); index++)
        {
            ref T lane = ref Element<T>(ref vector, index);
            long value = Intrinsic.ToInt64(lane);
            lane = Intrinsic.FromInt64<T>((long)Math.Sqrt(Intrinsic.IsSigned<T>() ? value : (double)(ulong)value));
        }

        return vector;
    }

    private static ref T Element<T>(ref Lanes vector, int index) =>
        ref Intrinsic.Add(ref Intrinsic.AsRef<Lanes, T>(ref vector), index);
}
