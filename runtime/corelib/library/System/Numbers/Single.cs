namespace System;

/// <summary>The 32-bit floating-point number <c>float</c>.</summary>
public readonly partial struct Single
{
    public const float MinValue = -3.40282347E+38f;
    public const float MaxValue = 3.40282347E+38f;
    public const float Epsilon = 1.401298E-45f;
    public const float NegativeInfinity = -1f / 0f;
    public const float PositiveInfinity = 1f / 0f;
    public const float NaN = 0f / 0f;
    public const float NegativeZero = -0f;
    public const float E = MathF.E;
    public const float Pi = MathF.PI;
    public const float Tau = MathF.Tau;

    private const float SmallestNormal = 1.17549435E-38f;
}
