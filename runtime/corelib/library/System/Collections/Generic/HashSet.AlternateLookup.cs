using System.Runtime;

namespace System.Collections.Generic;

public partial class HashSet<T>
{
    /// <summary>A set as seen through another type of item.</summary>
    public readonly partial struct AlternateLookup<TAlternateKey>
    {
        public bool Contains(TAlternateKey item) => !Intrinsic.IsNullRef(in Find(item));

        public bool Add(TAlternateKey item) => !Contains(item) && Set.Add(KeyOf(item));

        public bool TryGetValue(TAlternateKey equalValue, out T actualValue)
        {
            ref HashTable<T, Nothing>.Entry entry = ref Find(equalValue);
            actualValue = Intrinsic.IsNullRef(in entry) ? default : entry.Key;
            return !Intrinsic.IsNullRef(in entry);
        }
    }
}
