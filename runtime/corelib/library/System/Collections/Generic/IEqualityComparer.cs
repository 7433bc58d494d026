namespace System.Collections.Generic;

/// <summary>An equality, and the hash codes that agree with it.</summary>
public interface IEqualityComparer<in T> where T : allows ref struct
{
    bool Equals(T x, T y);

    int GetHashCode(T obj);
}
