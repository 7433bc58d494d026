namespace System;

/// <summary>Can tell whether it equals a value of a type.</summary>
public interface IEquatable<T> where T : allows ref struct
{
    bool Equals(T other);
}
