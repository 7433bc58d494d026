using System.Numerics;

namespace System;

/// <summary>A 16-bit floating-point number. Arithmetic is done in <c>float</c>, and rounded back.</summary>
public readonly partial struct Half : IMinMaxValue<Half>
{
    private readonly ushort bits;

    private Half(ushort bits) => this.bits = bits;

    public static Half Zero => default;
    public static Half One => new Half(0x3C00);
    public static Half NegativeOne => new Half(0xBC00);
    public static Half NegativeZero => new Half(0x8000);
    public static Half Epsilon => new Half(0x0001);
    public static Half MinValue => new Half(0xFBFF);
    public static Half MaxValue => new Half(0x7BFF);
    public static Half PositiveInfinity => new Half(0x7C00);
    public static Half NegativeInfinity => new Half(0xFC00);
    public static Half NaN => new Half(0xFE00);
    public static Half E => (Half)Math.E;
    public static Half Pi => (Half)Math.PI;
    public static Half Tau => (Half)Math.Tau;

    private static Half SmallestNormal => new Half(0x0400);

    public static Half operator +(Half left, Half right) => (Half)((float)left + (float)right);
    public static Half operator -(Half left, Half right) => (Half)((float)left - (float)right);
    public static Half operator *(Half left, Half right) => (Half)((float)left * (float)right);
    public static Half operator /(Half left, Half right) => (Half)((float)left / (float)right);
    public static Half operator %(Half left, Half right) => (Half)((float)left % (float)right);
    public static Half operator +(Half value) => value;
    public static Half operator -(Half value) => new Half((ushort)(value.bits ^ 0x8000));
    public static Half operator ++(Half value) => value + One;
    public static Half operator --(Half value) => value - One;

    public static bool operator ==(Half left, Half right) => (float)left == (float)right;
    public static bool operator !=(Half left, Half right) => (float)left != (float)right;
    public static bool operator <(Half left, Half right) => (float)left < (float)right;
    public static bool operator <=(Half left, Half right) => (float)left <= (float)right;
    public static bool operator >(Half left, Half right) => (float)left > (float)right;
    public static bool operator >=(Half left, Half right) => (float)left >= (float)right;

    public static implicit operator Half(byte value) => (Half)(double)value;
    public static implicit operator Half(sbyte value) => (Half)(double)value;
    public static explicit operator Half(short value) => (Half)(double)value;
    public static explicit operator Half(ushort value) => (Half)(double)value;
    public static explicit operator Half(int value) => (Half)(double)value;
    public static explicit operator Half(uint value) => (Half)(double)value;
    public static explicit operator Half(long value) => (Half)(double)value;
    public static explicit operator Half(ulong value) => (Half)(double)value;
    public static explicit operator Half(decimal value) => (Half)(double)value;
    public static explicit operator Half(float value) => (Half)(double)value;
    public static explicit operator Half(double value) => new Half((ushort)Narrow(value));

    public static explicit operator float(Half value) => Widen(value.bits);
    public static explicit operator double(Half value) => Widen(value.bits);
    public static explicit operator decimal(Half value) => (decimal)(float)value;
    public static explicit operator int(Half value) => (int)(float)value;
    public static explicit operator uint(Half value) => (uint)(float)value;
    public static explicit operator long(Half value) => (long)(float)value;
    public static explicit operator ulong(Half value) => (ulong)(float)value;

    private static extern int Narrow(double value);

    private static extern float Widen(int bits);
}
