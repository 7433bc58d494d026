using System.Collections.Generic;

namespace System.Collections;

/// <summary>Gives the comparers of objects their generic interfaces.</summary>
internal static class Adapters
{
    public static IComparer<object> Typed(IComparer comparer) =>
        comparer == null ? null : Comparer<object>.Create(comparer.Compare);

    public static IEqualityComparer<object> Typed(IEqualityComparer comparer) =>
        comparer == null ? null : EqualityComparer<object>.Create(comparer.Equals, comparer.GetHashCode);
}
