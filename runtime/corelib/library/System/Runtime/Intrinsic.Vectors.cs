namespace System.Runtime;

// Operations on vectors. T is the type of a lane: a number of up to 64 bits. Any other throws NotSupportedException.
internal static partial class Intrinsic
{
    public static extern Lanes LanesSplat<T>(T value);
    public static extern T LanesFirst<T>(Lanes vector);

    /// <summary>Adds neighbours, then those sums, and so on.</summary>
    public static extern T LanesSum<T>(Lanes vector);

    /// <summary>The top bit of each lane, the first lane's lowest.</summary>
    public static extern uint LanesSigns<T>(Lanes vector);

    public static extern Lanes LanesAdd<T>(Lanes left, Lanes right);
    public static extern Lanes LanesSubtract<T>(Lanes left, Lanes right);
    public static extern Lanes LanesMultiply<T>(Lanes left, Lanes right);
    public static extern Lanes LanesAnd<T>(Lanes left, Lanes right);
    public static extern Lanes LanesOr<T>(Lanes left, Lanes right);
    public static extern Lanes LanesXor<T>(Lanes left, Lanes right);
    public static extern Lanes LanesMin<T>(Lanes left, Lanes right);
    public static extern Lanes LanesMax<T>(Lanes left, Lanes right);
    public static extern Lanes LanesNegate<T>(Lanes vector);
    public static extern Lanes LanesNot<T>(Lanes vector);
    public static extern Lanes LanesAbs<T>(Lanes vector);
    public static extern Lanes LanesFloor<T>(Lanes vector);
    public static extern Lanes LanesCeiling<T>(Lanes vector);
    public static extern Lanes LanesTruncate<T>(Lanes vector);
    public static extern Lanes LanesRound<T>(Lanes vector);

    // T is float or double.
    public static extern Lanes LanesDivide<T>(Lanes left, Lanes right);
    public static extern Lanes LanesSqrt<T>(Lanes vector);

    // The count wraps at the width of a lane. Floats shift as signed integers do.
    public static extern Lanes LanesShiftLeft<T>(Lanes vector, int count);
    public static extern Lanes LanesShiftRight<T>(Lanes vector, int count);
    public static extern Lanes LanesShiftRightLogical<T>(Lanes vector, int count);

    // Each gives lanes of all ones or all zeros.
    public static extern Lanes LanesEqual<T>(Lanes left, Lanes right);
    public static extern Lanes LanesGreater<T>(Lanes left, Lanes right);
    public static extern Lanes LanesAtLeast<T>(Lanes left, Lanes right);

    /// <summary>Chooses bit by bit.</summary>
    public static extern Lanes LanesSelect<T>(Lanes mask, Lanes ifSet, Lanes ifClear);

    /// <summary>The byte at each index, or zero if there is none. <typeparamref name="T"/> is a byte.</summary>
    public static extern Lanes LanesShuffle<T>(Lanes vector, Lanes indices);

    // T is the type that is converted from: to twice or half its size, or between int and float.
    public static extern Lanes LanesWidenLower<T>(Lanes vector);
    public static extern Lanes LanesWidenUpper<T>(Lanes vector);
    public static extern Lanes LanesNarrow<T>(Lanes lower, Lanes upper);
    public static extern Lanes LanesConvert<T>(Lanes vector);

    /// <summary>Whether the methods below work. If not, they throw <c>PlatformNotSupportedException</c>.</summary>
    public static extern bool HasSve();

    // Each runs as SVE instructions. A lane of a mask is active if it is not zero.
    public static extern Lanes SveAdd<T>(Lanes left, Lanes right);
    public static extern Lanes SveSubtract<T>(Lanes left, Lanes right);
    public static extern Lanes SveMultiply<T>(Lanes left, Lanes right);
    public static extern Lanes SveDivide<T>(Lanes left, Lanes right);
    public static extern Lanes SveAnd<T>(Lanes left, Lanes right);
    public static extern Lanes SveOr<T>(Lanes left, Lanes right);
    public static extern Lanes SveXor<T>(Lanes left, Lanes right);
    public static extern Lanes SveMin<T>(Lanes left, Lanes right);
    public static extern Lanes SveMax<T>(Lanes left, Lanes right);
    public static extern Lanes SveNegate<T>(Lanes vector);
    public static extern Lanes SveNot<T>(Lanes vector);
    public static extern Lanes SveAbs<T>(Lanes vector);
    public static extern Lanes SveSqrt<T>(Lanes vector);
    public static extern Lanes SveEqual<T>(Lanes left, Lanes right);
    public static extern Lanes SveNotEqual<T>(Lanes left, Lanes right);
    public static extern Lanes SveGreater<T>(Lanes left, Lanes right);
    public static extern Lanes SveAtLeast<T>(Lanes left, Lanes right);
    public static extern Lanes SveSelect<T>(Lanes mask, Lanes ifActive, Lanes ifNot);
    public static extern Lanes SveWhileLess<T>(long count);
    public static extern ulong SveCountActive<T>(Lanes mask);

    // The result is in the first lane, and the others are zero. A sum of integers has 64 bits.
    public static extern Lanes SveAddAcross<T>(Lanes vector);
    public static extern Lanes SveMinAcross<T>(Lanes vector);
    public static extern Lanes SveMaxAcross<T>(Lanes vector);
    public static extern Lanes SveAndAcross<T>(Lanes vector);
    public static extern Lanes SveOrAcross<T>(Lanes vector);
    public static extern Lanes SveXorAcross<T>(Lanes vector);
}
