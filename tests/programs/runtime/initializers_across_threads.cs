// Threads wait for a static constructor that another is running, and two that need each other do not deadlock.
var seen = new int[4];
Together(4, index => seen[index] = Slow.Value);
Console.WriteLine($"{string.Join(" ", seen)} after {Counts.Runs} run");

Together(2, index => seen[index] = index == 0 ? Left.Value : Right.Value);
Console.WriteLine(seen[0] > 0 && seen[1] > 0);

var gate = new object();
lock (gate)
{
    Together(1, _ => Console.WriteLine(Monitor.TryEnter(gate, 5)));
    Console.WriteLine($"{Monitor.Wait(gate, 1)} {Monitor.IsEntered(gate)}");
}

new Thread(() =>
{
    Thread.Sleep(20);
    Console.WriteLine("a foreground thread outlives Main");
}).Start();

static void Together(int count, Action<int> body)
{
    var threads = new Thread[count];
    for (int i = 0; i < count; i++)
    {
        threads[i] = new Thread(index => body((int)index));
        threads[i].Start(i);
    }

    Array.ForEach(threads, thread => thread.Join());
}

static class Counts
{
    public static int Runs;
}

static class Slow
{
    public static readonly int Value;

    static Slow()
    {
        Thread.Sleep(20);
        Value = 7 + Counts.Runs++;
    }
}

static class Left
{
    public static int Value;

    static Left()
    {
        Thread.Sleep(20);
        Value = Right.Value + 1;
    }
}

static class Right
{
    public static int Value;

    static Right()
    {
        Thread.Sleep(20);
        Value = Left.Value + 1;
    }
}
