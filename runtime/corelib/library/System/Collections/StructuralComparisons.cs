namespace System.Collections;

/// <summary>Comparisons that look inside arrays.</summary>
public static class StructuralComparisons
{
    public static IEqualityComparer StructuralEqualityComparer => field ??= new Structural();

    private sealed class Structural : IEqualityComparer
    {
        public new bool Equals(object x, object y) =>
            x is IStructuralEquatable structure ? structure.Equals(y, this) : object.Equals(x, y);

        public int GetHashCode(object obj) =>
            obj is IStructuralEquatable structure ? structure.GetHashCode(this) : obj?.GetHashCode() ?? 0;
    }
}
