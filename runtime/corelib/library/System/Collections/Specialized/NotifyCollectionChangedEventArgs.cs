namespace System.Collections.Specialized;

/// <summary>A change to a collection.</summary>
public class NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action) : EventArgs
{
    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem, int index = -1)
        : this(action, new[] { changedItem }, index)
    {
    }

    public NotifyCollectionChangedEventArgs(
        NotifyCollectionChangedAction action, IList changedItems, int startingIndex = -1) : this(action)
    {
        if (action == NotifyCollectionChangedAction.Add)
        {
            (NewItems, NewStartingIndex) = (changedItems, startingIndex);
        }
        else
        {
            (OldItems, OldStartingIndex) = (changedItems, startingIndex);
        }
    }

    public NotifyCollectionChangedEventArgs(
        NotifyCollectionChangedAction action, object newItem, object oldItem, int index)
        : this(action, oldItem, index) => (NewItems, NewStartingIndex) = (new[] { newItem }, index);

    public NotifyCollectionChangedEventArgs(
        NotifyCollectionChangedAction action, object changedItem, int index, int oldIndex)
        : this(action, changedItem, oldIndex) => (NewItems, NewStartingIndex) = (OldItems, index);

    public NotifyCollectionChangedAction Action { get; } = action;

    public IList NewItems { get; }

    public IList OldItems { get; }

    public int NewStartingIndex { get; } = -1;

    public int OldStartingIndex { get; } = -1;
}
