namespace System;

/// <summary>Has an order among objects of its type.</summary>
public interface IComparable
{
    int CompareTo(object obj);
}

/// <summary>Has an order among values of a type.</summary>
public interface IComparable<in T> where T : allows ref struct
{
    int CompareTo(T other);
}
