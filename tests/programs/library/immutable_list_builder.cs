// An immutable list and its builder share their items, and work on a range touches only that range.
using System.Collections.Immutable;

var original = ImmutableList.CreateRange(Enumerable.Range(0, 40).Select(n => n % 7));
var builder = original.ToBuilder();
Console.WriteLine(ReferenceEquals(original, builder.ToImmutable()));
builder[0] = 9;
var snapshot = builder.ToImmutableList();
builder.RemoveRange(1, 2);
builder.RemoveRange(10, 25);
builder.InsertRange(2, [20, 21]);
builder.Reverse(1, 4);
builder.Replace(20, 22);
Console.WriteLine($"{builder.Remove(6)} {builder.Remove(77)} {builder.RemoveAll(n => n == 4)}");
Console.WriteLine(string.Join(' ', builder));
builder.Sort();
Console.WriteLine($"{builder.BinarySearch(9)} {builder.BinarySearch(2, 3, 9, null)}");
Console.WriteLine(string.Join(' ', builder.GetRange(3, 5)));
Console.WriteLine($"{original[0]} {snapshot[0]} {snapshot.Count} {((System.Collections.IList)builder).Add(1)}");

// Windows of the list and of the array, against an ordinary list.
var (plain, array, wrong) = (original.ToList(), original.ToImmutableArray(), 0);
for (int start = 0; start < plain.Count; start += 3)
{
    for (int count = 1; start + count <= plain.Count; count *= 2)
    {
        int last = start + count - 1;
        int forward = plain.IndexOf(3, start, count), back = plain.LastIndexOf(3, last, count);
        var copy = new int[count];
        original.CopyTo(start, copy, 0, count);
        bool isRight = original.IndexOf(3, start, count) == forward && array.IndexOf(3, start, count) == forward
            && original.FindLastIndex(last, count, n => n == 3) == back && array.LastIndexOf(3, last, count) == back
            && copy.SequenceEqual(plain.GetRange(start, count))
            && original.RemoveRange(start, count).SequenceEqual(array.RemoveRange(start, count));
        wrong += isRight ? 0 : 1;
    }
}

Console.WriteLine($"{wrong} {ImmutableList<int>.Empty.LastIndexOf(1)} {ImmutableArray<int>.Empty.LastIndexOf(1)}");
try
{
    foreach (int item in builder)
    {
        builder.Add(item);
    }
}
catch (InvalidOperationException error)
{
    Console.WriteLine(error.Message);
}

var large = ImmutableList.CreateRange(new int[2_000]);
long before = GC.GetAllocatedBytesForCurrentThread();
for (int round = 0; round < 20; round++)
{
    builder = large.ToBuilder();
    builder.Insert(round, round);
    large = builder.ToImmutable().RemoveRange(500, 1);
}

Console.WriteLine($"{large[19]} {GC.GetAllocatedBytesForCurrentThread() - before < 500_000}");
