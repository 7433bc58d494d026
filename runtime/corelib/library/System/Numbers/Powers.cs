namespace System;

/// <summary>The powers of ten that fit 64 bits.</summary>
internal static class Powers
{
    public const int GreatestOfTen = 19;

    private static readonly ulong[] Tens = MakeTens();

    public static ulong OfTen(int exponent) => Tens[exponent];

    private static ulong[] MakeTens()
    {
        var tens = new ulong[GreatestOfTen + 1];
        for (int exponent = 0; exponent < tens.Length; exponent++)
        {
            tens[exponent] = exponent == 0 ? 1 : 10 * tens[exponent - 1];
        }

        return tens;
    }
}
