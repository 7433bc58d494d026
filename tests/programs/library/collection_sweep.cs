// Seeded random edits to the sorted, immutable, concurrent and priority collections, digested; then the older kinds.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;

void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));
string S(IEnumerable xs) => "[" + string.Join(",", xs?.Cast<object>() ?? []) + "]";
string R(Func<object> f) { try { return f()?.ToString() ?? "null"; } catch (Exception e) { return e.GetType().Name; } }
var random = new Random(11);
int digest = 0;
void Note(params ReadOnlySpan<int> values) { foreach (int value in values) digest = digest * 31 + value; }
var set = new SortedSet<int>();
var map = new SortedDictionary<int, int>();
var table = new SortedList<int, int>();
var ordered = new OrderedDictionary<int, int>();
var heap = new PriorityQueue<int, int>(Enumerable.Range(0, 30).Select(i => (i, i * 7 % 5)));
var shared = new ConcurrentDictionary<int, int>();
ImmutableList<int> list = [];
ImmutableSortedSet<int> fixedSet = [];
var fixedMap = ImmutableDictionary<int, int>.Empty;
var colliding = ImmutableHashSet.Create<int>(EqualityComparer<int>.Create((a, b) => a == b, a => a % 16));
for (int step = 0; step < 1500; step++)
{
    int key = random.Next(-300, 300);
    if (random.Next(1500) > step)
    {
        Note(set.Add(key) ? 1 : 0);
        map[key] = table[key] = ordered[key] = step;
        heap.Enqueue(step, key % 9);
        shared.AddOrUpdate(key, 1, (_, n) => n + 1);
        (list, fixedSet, fixedMap, colliding) = (
            list.Insert(random.Next(list.Count + 1), key), fixedSet.Add(key), fixedMap.SetItem(key, step),
            colliding.Add(key));
    }
    else
    {
        Note(
            set.Remove(key) ? 1
                : 0, map.Remove(key) ? 1
                : 0, table.IndexOfKey(key), ordered.IndexOf(key), heap.TryDequeue(out int first, out _) ? first
                : -1, shared.TryRemove(key, out int n) ? n
                : -1);
        table.Remove(key);
        ordered.Remove(key);
        heap.Remove(step / 2, out _, out _);
        (list, fixedSet, fixedMap, colliding) = (
            list.IsEmpty
                ? list
                : list.RemoveAt(
                    random.Next(list.Count)), fixedSet.Remove(key), fixedMap.Remove(key), colliding.Remove(key));
    }
    var view = set.GetViewBetween(key, key + 90);
    Note(set.Min, set.Max, view.Min, view.Max, view.Count, fixedSet.IndexOf(key + 1), colliding.Count, shared.Count);
    if (step % 300 != 299) continue;
    Note([.. set, .. view.Reverse(), .. map.Values, .. table.Keys, .. ordered.Values]);
    Note([.. list, .. fixedSet, .. fixedMap.Values, .. shared.Values.Order()]);
    Console.WriteLine($"{set.Count} {list.Count} {heap.Count} {digest}");
}

ImmutableArray<string> words = ["pear", "fig"];
var builder = words.ToBuilder();
builder.Add("kiwi");
builder.Sort();
Show(
    S(builder.ToImmutable()), S(words.AddRange("a", "b").AddRange(words).RemoveAll(w => w == "a").Replace("b", "c")),
    words == words.Add("x"), default(ImmutableArray<int>).IsDefault, R(() => words.SetItem(2, "")),
    words.Select(w => w.Length).Sum(), words is [_, "fig"]);
Show(
    S(ImmutableQueue.Create(1, 2, 3).Dequeue().Enqueue(4)), S(ImmutableStack.Create(1, 2).Push(3).Pop(out int top)),
    top, R(() => fixedMap.Add(999, 1).Add(999, 2)), S(ImmutableSortedSet.Create(1, 2, 3).SymmetricExcept([3, 4, 4])));
var frozen = words.ToFrozenDictionary(w => w, w => w.Length, StringComparer.OrdinalIgnoreCase);
FrozenSet<int> primes = [2, 3, 5];
Show(
    frozen["FIG"], R(() => frozen["x"]), primes.IsProperSupersetOf([2, 2, 3]),
    S(words.ToImmutableSortedDictionary(w => w.Length, w => w)),
    R(() => { ((IDictionary<int, int>)map.AsReadOnly()).Clear(); return 0; }));
Console.WriteLine(R(() => { foreach (int key in map.Keys) map.Remove(key); return 0; }));
var watched = new ObservableCollection<string> { "a" };
watched.CollectionChanged += (_, e) =>
    Console.Write(
        $"{e.Action}{S(e.OldItems)}{e.OldStartingIndex}{S(e.NewItems)}{e.NewStartingIndex} ");
watched.Add("b");
watched[0] = "c";
watched.Move(0, 1);
watched.Remove("b");
watched.Clear();
var byLength = new ByLength { "one", "three" };
Show(byLength[5L], byLength.Remove(3L), R(() => { byLength.Add("seven"); return 0; }), S(byLength));
var loose = new ArrayList { 3, 1, 2 };
loose.Sort();
var hashtable = new Hashtable { ["k"] = 1 };
var old = new SortedList { { "b", 2 }, { "a", 1 } };
var pile = new Stack(loose);
Show(
    S(loose.ToArray(typeof(int))), hashtable["k"], hashtable["none"] == null, old.GetKey(0), S(old.Values),
    S((Stack)pile.Clone()), new Queue(loose).Dequeue());
var bits = new BitArray(new byte[] { 1, 2, 3, 4, 5, 6, 7, 8 });
var bytes = new byte[8];
bits.LeftShift(33).RightShift(30).Xor(new BitArray(64, true)).CopyTo(bytes, 0);
Show(S(bytes), bits.HasAllSet(), S(new ConcurrentStack<int>([1, 2, 3])), S(new ConcurrentBag<int> { 1, 2 }));

class ByLength : KeyedCollection<long, string> { protected override long GetKeyForItem(string item) => item.Length; }
