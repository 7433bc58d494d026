namespace System.Collections.Generic;

/// <summary>The base of orders, and the source of each type's own.</summary>
public abstract class Comparer<T> : IComparer<T>, IComparer
{
    // Its type is sealed, so calls through Default are direct.
    private static Natural natural;

    public static Comparer<T> Default => natural ??= new Natural();

    public static Comparer<T> Create(Comparison<T> comparison) => new Delegated(Throw.IfNull(comparison, "comparison"));

    public abstract int Compare(T x, T y);

    int IComparer.Compare(object x, object y) =>
        x == null || y == null
            ? Comparer.Default.Compare(x, y)
            : Compare(Untyped.Cast<T>(x, "x"), Untyped.Cast<T>(y, "y"));

    private sealed class Natural : Comparer<T>
    {
        public override int Compare(T x, T y) => Ordering.Compare(x, y);
    }

    private sealed class Delegated : Comparer<T>
    {
        private readonly Comparison<T> comparison;

        public Delegated(Comparison<T> comparison) => this.comparison = comparison;

        public override int Compare(T x, T y) => comparison(x, y);
    }
}
