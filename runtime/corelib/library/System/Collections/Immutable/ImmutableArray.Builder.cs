using System.Collections.Generic;

namespace System.Collections.Immutable;

public readonly partial struct ImmutableArray<T>
{
    public Builder ToBuilder() => [.. this];

    /// <summary>An ordinary list, from which an immutable one can be made.</summary>
    public sealed class Builder : List<T>
    {
        internal Builder()
        {
        }

        public new int Count
        {
            get => base.Count;
            set => SetCount(value);
        }

        public ref readonly T ItemRef(int index) => ref AsSpan()[index];

        public void Replace(T oldValue, T newValue)
        {
            if (IndexOf(oldValue) is >= 0 and int index)
            {
                this[index] = newValue;
            }
        }

        public ImmutableArray<T> ToImmutable() => Of(ToArray());

        public ImmutableArray<T> MoveToImmutable() => Count == Capacity
            ? DrainToImmutable()
            : throw new InvalidOperationException("MoveToImmutable can only be performed when Count equals Capacity.");

        public ImmutableArray<T> DrainToImmutable()
        {
            ImmutableArray<T> result = ToImmutable();
            Clear();
            Capacity = 0;
            return result;
        }
    }
}
