namespace System.Collections;

/// <summary>Can be compared element by element.</summary>
public interface IStructuralEquatable
{
    bool Equals(object other, IEqualityComparer comparer);

    int GetHashCode(IEqualityComparer comparer);
}
