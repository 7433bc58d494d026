using System.Collections.Generic;

namespace System;

/// <summary>A value, or none. The JIT knows the two fields by name.</summary>
public struct Nullable<T> where T : struct
{
    private readonly bool hasValue;
    private T value;

    public Nullable(T value)
    {
        this.value = value;
        hasValue = true;
    }

    public readonly bool HasValue => hasValue;

    public readonly T Value
    {
        get
        {
            if (!hasValue)
            {
                Throw.InvalidOperation("Nullable object must have a value.");
            }

            return value;
        }
    }

    public readonly T GetValueOrDefault() => value;

    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;

    public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;

    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;

    public override string ToString() => hasValue ? value.ToString() : "";

    public static implicit operator Nullable<T>(T value) => new Nullable<T>(value);

    public static explicit operator T(Nullable<T> value) => value.Value;
}

/// <summary>Compares nullable values, and inspects their types.</summary>
public static class Nullable
{
    public static int Compare<T>(T? n1, T? n2) where T : struct => n1.HasValue && n2.HasValue
        ? Ordering.Compare(n1.GetValueOrDefault(), n2.GetValueOrDefault())
        : n1.HasValue.CompareTo(n2.HasValue);

    public static bool Equals<T>(T? n1, T? n2) where T : struct =>
        n1.HasValue == n2.HasValue
            && (!n1.HasValue || Equality.AreEqual(n1.GetValueOrDefault(), n2.GetValueOrDefault()));

    public static Type GetUnderlyingType(Type nullableType) =>
        Throw.IfNull(nullableType, "nullableType").IsGenericType && !nullableType.IsGenericTypeDefinition
            && nullableType.GetGenericTypeDefinition() == typeof(Nullable<>)
        ? nullableType.GetGenericArguments()[0]
        : null;
}
