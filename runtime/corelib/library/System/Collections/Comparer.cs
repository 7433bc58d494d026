namespace System.Collections;

/// <summary>The order that objects give themselves through <see cref="IComparable"/>, with null first.</summary>
public sealed class Comparer : IComparer
{
    private static Comparer instance;

    private Comparer()
    {
    }

    public Comparer(Globalization.CultureInfo culture) => Throw.IfNull(culture, "culture");

    public static Comparer Default => instance ??= new Comparer();

    public static Comparer DefaultInvariant => Default;

    public int Compare(object a, object b) => a == b ? 0 : a == null ? -1 : b == null ? 1
        : a is IComparable left ? left.CompareTo(b)
        : b is IComparable right ? -right.CompareTo(a)
        : throw new ArgumentException("At least one object must implement IComparable.");
}
