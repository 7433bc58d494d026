namespace System.Collections;

/// <summary>Comparisons that look inside arrays and tuples.</summary>
public static class StructuralComparisons
{
    public static IEqualityComparer StructuralEqualityComparer => field ??= new Structural();

    public static IComparer StructuralComparer => field ??= new Structural();

    private sealed class Structural : IEqualityComparer, IComparer
    {
        public int Compare(object x, object y) =>
            x is IStructuralComparable structure ? structure.CompareTo(y, this) : Comparer.Default.Compare(x, y);

        public new bool Equals(object x, object y) =>
            x is IStructuralEquatable structure ? structure.Equals(y, this) : object.Equals(x, y);

        public int GetHashCode(object obj) =>
            obj is IStructuralEquatable structure ? structure.GetHashCode(this) : obj?.GetHashCode() ?? 0;
    }
}
