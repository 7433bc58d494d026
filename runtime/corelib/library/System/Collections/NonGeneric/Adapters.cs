using System.Collections.Generic;

namespace System.Collections;

/// <summary>What the collections of objects need to stand on the generic ones.</summary>
internal static class Adapters
{
    public static IComparer<object> Typed(IComparer comparer) =>
        comparer == null ? null : Comparer<object>.Create(comparer.Compare);

    public static IEqualityComparer<object> Typed(IEqualityComparer comparer) =>
        comparer == null ? null : EqualityComparer<object>.Create(comparer.Equals, comparer.GetHashCode);

    /// <summary>Announces a change, and takes it back if that fails.</summary>
    public static void Confirm(Action announce, Action undo)
    {
        try
        {
            announce();
        }
        catch
        {
            undo();
            throw;
        }
    }
}
