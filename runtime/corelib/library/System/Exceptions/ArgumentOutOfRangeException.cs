using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>An argument is outside the range that it must be in.</summary>
public class ArgumentOutOfRangeException : ArgumentException
{
    private const string DefaultMessage = "Specified argument was out of the range of valid values.";
    private const int Code = unchecked((int)0x80131502);

    private readonly object actualValue;

    public ArgumentOutOfRangeException() : this(null)
    {
    }

    public ArgumentOutOfRangeException(string paramName) : this(paramName, (string)null)
    {
    }

    public ArgumentOutOfRangeException(string paramName, string message) : base(message ?? DefaultMessage, paramName) =>
        HResult = Code;

    public ArgumentOutOfRangeException(string message, Exception innerException)
        : base(message ?? DefaultMessage, innerException) => HResult = Code;

    public ArgumentOutOfRangeException(string paramName, object actualValue, string message) : this(paramName, message)
    {
        this.actualValue = actualValue;
    }

    public virtual object ActualValue => actualValue;

    public override string Message =>
        actualValue == null ? base.Message : base.Message + "\nActual value was " + actualValue + ".";

    public static void ThrowIfZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T> => RefuseIf(T.IsZero(value), value, paramName, "be a non-zero value");

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T> => RefuseIf(T.IsNegative(value), value, paramName, "be a non-negative value");

    public static void ThrowIfNegativeOrZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T> =>
        RefuseIf(T.IsNegative(value) || T.IsZero(value), value, paramName, "be a non-negative and non-zero value");

    public static void ThrowIfEqual<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null) =>
        RefuseIf(Equality.AreEqual(value, other), value, paramName, "not be equal to", other);

    public static void ThrowIfNotEqual<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null) =>
        RefuseIf(!Equality.AreEqual(value, other), value, paramName, "be equal to", other);

    public static void ThrowIfGreaterThan<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T> =>
        RefuseIf(value.CompareTo(other) > 0, value, paramName, "be less than or equal to", other);

    public static void ThrowIfGreaterThanOrEqual<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null) where T : IComparable<T> =>
        RefuseIf(value.CompareTo(other) >= 0, value, paramName, "be less than", other);

    public static void ThrowIfLessThan<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T> =>
        RefuseIf(value.CompareTo(other) < 0, value, paramName, "be greater than or equal to", other);

    public static void ThrowIfLessThanOrEqual<T>(
        T value, T other, [CallerArgumentExpression("value")] string paramName = null) where T : IComparable<T> =>
        RefuseIf(value.CompareTo(other) <= 0, value, paramName, "be greater than", other);

    internal static void Refuse(object value, string name, string rule) =>
        throw new ArgumentOutOfRangeException(name, value, name + " ('" + value + "') must " + rule + ".");

    private static void RefuseIf<T>(bool isWrong, T value, string name, string rule)
    {
        if (isWrong)
        {
            Refuse(value, name, rule);
        }
    }

    private static void RefuseIf<T>(bool isWrong, T value, string name, string relation, T other)
    {
        if (isWrong)
        {
            Refuse(value, name, relation + " '" + other + "'");
        }
    }
}
