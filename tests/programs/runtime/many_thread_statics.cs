// More thread-static fields than a thread's cache of them has room for.
long[] totals = new long[3];
var threads = Enumerable.Range(0, totals.Length).Select(index => new Thread(() =>
{
    for (int round = 0; round < 200; round++)
    {
        totals[index] += Count<int>(index + 1, 50);
    }
})).ToList();
threads.ForEach(thread => thread.Start());
threads.ForEach(thread => thread.Join());
Console.WriteLine($"{string.Join(' ', totals)} {Count<int>(1, 50)}");

static long Count<T>(int by, int depth)
{
    Slot<T>.Text ??= depth.ToString();
    long below = depth == 0 ? 0 : Count<T[]>(by, depth - 1);
    return below + (Slot<T>.Number += by * depth) + int.Parse(Slot<T>.Text);
}

static class Slot<T>
{
    [ThreadStatic]
    public static long Number;

    [ThreadStatic]
    public static string? Text;
}
