using System.Collections.Generic;
using System.Collections.Specialized;
using System.ComponentModel;

namespace System.Collections.ObjectModel;

/// <summary>A list that announces its changes.</summary>
public class ObservableCollection<T> : Collection<T>, INotifyCollectionChanged, INotifyPropertyChanged
{
    public ObservableCollection()
    {
    }

    public ObservableCollection(IEnumerable<T> collection) : base(new List<T>(collection))
    {
    }

    public virtual event NotifyCollectionChangedEventHandler CollectionChanged;

    protected virtual event PropertyChangedEventHandler PropertyChanged;

    event PropertyChangedEventHandler INotifyPropertyChanged.PropertyChanged
    {
        add => PropertyChanged += value;
        remove => PropertyChanged -= value;
    }

    public void Move(int oldIndex, int newIndex) => MoveItem(oldIndex, newIndex);

    protected override void ClearItems()
    {
        base.ClearItems();
        Announce(new(NotifyCollectionChangedAction.Reset));
    }

    protected override void InsertItem(int index, T item)
    {
        base.InsertItem(index, item);
        Announce(new(NotifyCollectionChangedAction.Add, (object)item, index));
    }

    protected override void RemoveItem(int index)
    {
        object removed = this[index];
        base.RemoveItem(index);
        Announce(new(NotifyCollectionChangedAction.Remove, removed, index));
    }

    protected override void SetItem(int index, T item)
    {
        object replaced = this[index];
        base.SetItem(index, item);
        Announce(new(NotifyCollectionChangedAction.Replace, item, replaced, index));
    }

    protected virtual void MoveItem(int oldIndex, int newIndex)
    {
        T moved = this[oldIndex];
        base.RemoveItem(oldIndex);
        base.InsertItem(newIndex, moved);
        Announce(new(NotifyCollectionChangedAction.Move, (object)moved, newIndex, oldIndex));
    }

    protected virtual void OnPropertyChanged(PropertyChangedEventArgs e) => PropertyChanged?.Invoke(this, e);

    protected virtual void OnCollectionChanged(NotifyCollectionChangedEventArgs e) =>
        CollectionChanged?.Invoke(this, e);

    private void Announce(NotifyCollectionChangedEventArgs change)
    {
        if (change.Action is not (NotifyCollectionChangedAction.Replace or NotifyCollectionChangedAction.Move))
        {
            OnPropertyChanged(new PropertyChangedEventArgs("Count"));
        }

        OnPropertyChanged(new PropertyChangedEventArgs("Item[]"));
        OnCollectionChanged(change);
    }
}
