namespace System.Linq;

/// <summary>An operator that makes at most one item from each of its source's. Each run works on a copy.</summary>
internal interface IStage<TIn, TOut>
{
    /// <summary>Whether it wants no more. It is asked after each item.</summary>
    bool IsDone { get; }

    /// <summary>Returns whether the item has a result.</summary>
    /// <typeparam name="TUser">Gives each shape of chain a method of its own, and so a profile of its own.</typeparam>
    bool Apply<TUser>(TIn item, out TOut result);
}
