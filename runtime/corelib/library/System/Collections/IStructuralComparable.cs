namespace System.Collections;

/// <summary>Can be ordered element by element.</summary>
public interface IStructuralComparable
{
    int CompareTo(object other, IComparer comparer);
}
