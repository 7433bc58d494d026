using System.Runtime.CompilerServices;

namespace System.Collections;

/// <summary>Compares arrays and tuples element by element.</summary>
internal static class Structure
{
    public static bool AreEqual(object left, object right, IEqualityComparer comparer)
    {
        bool isEqual = Length(left) == Length(right);
        for (int index = 0; isEqual && index < Length(left); index++)
        {
            isEqual = comparer.Equals(Element(left, index), Element(right, index));
        }

        return isEqual;
    }

    public static int Hash(object value, IEqualityComparer comparer)
    {
        HashCode hash = default;
        for (int index = 0; index < Length(value); index++)
        {
            hash.Add(comparer.GetHashCode(Element(value, index)));
        }

        return hash.ToHashCode();
    }

    public static int Compare(object left, object right, IComparer comparer)
    {
        if (!(left is Array ? right is Array : right?.GetType() == left.GetType()) || Length(left) != Length(right))
        {
            return Throw.UnlessNull(right, left.GetType().Name);
        }

        int order = 0;
        for (int index = 0; order == 0 && index < Length(left); index++)
        {
            order = comparer.Compare(Element(left, index), Element(right, index));
        }

        return order;
    }

    private static int Length(object value) => value is Array array ? array.Length : ((ITuple)value).Length;

    private static object Element(object value, int index) =>
        value is Array array ? array.GetValue(index) : ((ITuple)value)[index];
}
