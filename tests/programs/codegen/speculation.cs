// Branches on random data, which the optimiser does away with by running both sides. Each method is first made hot, and
// then given data on which the side that is not wanted, or the one that is, would throw.
int[] data = Random(150_000, 1000);
Node[] kinds = [.. data[..20].Select(x => new Node(x))];
Node?[] nodes = [.. data.Select(x => kinds[x % kinds.Length])];
for (int round = 0; round < 3; round++)
{
    Show("filter", () => Filter(data, new int[data.Length], 500));
    Show("partition", () => Partition([.. data], 400));
    Show("merge", () => Merge(data, data[1..], new long[2 * data.Length]));
    Show("either field", () => EitherField(nodes, data));
    Show("guarded", () => Guarded(data, new int[500]));
    Show("references", () => References(nodes, data));
    Show("orderings", () => Orderings(data));
}

int[] few = new int[40];
Show("filter that just fits", () => Filter([.. data[..200], 0, 0, 0], new int[data[..200].Count(x => x > 500)], 500));
Show("filter that overflows", () => Filter(data, few, 500));
Show("what it left", () => Hash(few));
Show("filter to nothing", () => Filter(data, null!, 1000));
Show("filter to null", () => Filter(data, null!, 990));
Show("merge that overflows", () => Merge(data, data[1..], new long[999]));
Show("null node", () => EitherField([.. nodes[..99], null], data));
Show("short table", () => Guarded(data, new int[10]));

static long Filter(int[] from, int[] to, int least)
{
    int count = 0;
    foreach (int x in from) if (x > least) to[count++] = x;
    return count == 0 ? 0 : Hash(to) + count;
}

static long Partition(int[] values, int pivot)
{
    Span<int> span = values;
    for (int next = 0, low = 0; next < span.Length; next++)
    {
        if (span[next] < pivot) (span[low], span[next], low) = (span[next], span[low], low + 1);
    }

    return Hash(values);
}

static long Merge(int[] left, int[] right, long[] to)
{
    for (int i = 0, j = 0, k = 0; i < left.Length && j < right.Length;)
    {
        if ((left[i] + k & 4) <= (right[j] & 2)) to[k++] = left[i++];
        else to[k++] = -right[j++];
    }

    return to.Aggregate((hash, x) => hash * 31 + x);
}

static long EitherField(Node?[] nodes, int[] keys)
{
    long total = 0;
    for (int i = 0; i < nodes.Length; i++)
    {
        Node node = nodes[i]!;
        total = total * 3 + (keys[i] < 500 ? node.Left : node.Right);
    }

    return total;
}

// The branch is what keeps the index in range.
static long Guarded(int[] indices, int[] table)
{
    foreach (int index in indices) if ((uint)index < (uint)table.Length) table[index] += index;
    return Hash(table);
}

static long References(Node?[] nodes, int[] keys)
{
    Node?[] low = new Node[keys.Length], high = new Node[keys.Length];
    for (int i = 0; i < keys.Length; i++)
    {
        if (keys[i] < 500) low[i] = nodes[i];
        else high[i] = nodes[i];
    }

    GC.Collect();
    return low.Sum(node => node?.Left ?? 0L) - high.Sum(node => node?.Right ?? 1L);
}

static long Orderings(int[] values)
{
    long total = 0;
    for (int i = 1; i < values.Length; i++)
    {
        int a = values[i] % 7 - 3, b = values[i - 1] % 7 - 3;
        if (a.CompareTo(b) <= 0) total = total * 3 + 1;
        if (((uint)a).CompareTo((uint)b) != 0) total = total * 5 + 2;
        if (a < b || (uint)a > (uint)b) total = total * 7 + 3;
    }

    return total;
}

static long Hash(int[] values) => values.Aggregate(0L, (hash, x) => hash * 31 + x);

static int[] Random(int count, uint bound)
{
    uint state = 1;
    return [.. Enumerable.Range(0, count).Select(_ => (int)((state = state * 1664525 + 1013904223) >> 8) % (int)bound)];
}

static void Show(string name, Func<long> work)
{
    try
    {
        Console.WriteLine($"{name}: {work()}");
    }
    catch (SystemException error)
    {
        Console.WriteLine($"{name}: {error.GetType().Name}");
    }
}

sealed class Node(int value)
{
    public int Left = value, Right = -3 * value;
}
