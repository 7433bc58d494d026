// An await may stand in any operand and any handler, and what was evaluated before it survives it.
using System.Runtime.CompilerServices;

Pause.Run(Operands);
Pause.Run(Targets);
Pause.Run(Collections);
Pause.Run(Exits);
Pause.Run(Handlers);
Pause.Run(Spans);
Pause.Run(() => Receivers(new Tally(), new Box()));
Pause.Run(new Tally { Count = 4 }.Run);

static Pause<T> Later<T>(T value) => new(value);

static void Say(object value) => Console.Write($"{value} ");

static async Task Operands()
{
    int n = 1;
    static string Join(int a, in int b, ref int c, int d) => $"{a}{b}{c}{d}";
    Say(Join(n, in n, ref n, await Later(n = 2)));
    Say(Join(d: n++, c: ref n, b: await Later(5), a: n));
    Say(n > 0 && await Later(false) || await Later(true) ? n + await Later(10) : -1);
    Say(await Later<string>(null) ?? (await Later("text"))?.Substring(await Later(1)));
    Say((int?)n + await Later<int?>(null) is null);
    Say(100 + (await Later(n)) switch { 3 when await Later(false) => 1, 3 => await Later(2), _ => 3 });
    Say($"{n,3}|{await Later(1.5):F2}|{n}" + await Later('c') + n + await Later("x") + n);
    Say((n, await Later(n++), n));
    (n, int other) = (await Later(8), n);
    Say(n * 10 + other);
}

static async Task Targets()
{
    var box = new Box();
    var grid = new Tally[2, 2];
    var first = box;
    box.Inner.Count += await Later((box = new Box()).Inner.Count + 3);
    grid[1, await Later(0)].Count = await Later(7);
    grid[1, 0].Add(await Later(1));
    Box.Shared.Count -= await Later(2);
    box.Text ??= await Later("set");
    box[await Later(1)] += await Later(5);
    Say($"{first.Inner.Count} {box.Inner.Count} {grid[1, 0].Count} {Box.Shared.Count} {box.Text} {box[1]}");
    try
    {
        grid[5, 5].Add(await Later(Log(1)));
    }
    catch (IndexOutOfRangeException)
    {
        Say("range");
    }
}

static int Log(int value)
{
    Say($"log{value}");
    return value;
}

static async Task Collections()
{
    int[] array = [1, await Later(2), .. await Later(new List<int> { 3, 4 }), 5];
    var made = new Box { Text = await Later("a"), Inner = { Count = await Later(2) }, [0] = await Later(9) };
    Say(string.Join(",", array) + string.Concat("a", await Later("b"), "c", "d", await Later("e")) + made[0]);
    foreach (int item in new[,] { { 1, await Later(2) }, { 3, 4 } })
    {
        Say(item + await Later(item));
    }
}

static async Task Exits()
{
    for (int i = 0; i < 5; i++)
    {
        try
        {
            try
            {
                switch (i)
                {
                    case 0: continue;
                    case 1: break;
                    case 2: goto skipped;
                    case 3: throw new FormatException();
                    default: return;
                }

                Say("body");
            }
            finally
            {
                Say($"inner{await Later(i)}");
            }

            Say("after");
        skipped:
            Say("label");
        }
        catch (FormatException) when (i == 3)
        {
            Say(await Later("caught"));
        }
        finally
        {
            Say("outer");
        }
    }
}

static async Task Handlers()
{
    string seen = "before";
    try
    {
        try
        {
            await Later(0);
            throw new ArgumentException("first");
        }
        catch (FormatException)
        {
            Say("wrong");
        }
        catch (ArgumentException e)
        {
            try
            {
                await Later(0);
                throw new FormatException("second");
            }
            catch (FormatException inner)
            {
                Func<string> both = () => e.Message + inner.Message;
                Say(await Later(both()));
            }

            throw;
        }
        finally
        {
            Say(seen);
        }
    }
    catch (Exception e)
    {
        Say(e.Message);
    }
}

static async Task Spans()
{
    int[] data = [1, 2, 3];
    Span<int> view = data;
    ref int slot = ref view[1];
    slot++;
    await Later(0);
    view = data.AsSpan(1);
    slot = ref view[0];
    Say(slot + view.Length);
}

static async Task Receivers<TValue, TObject>(TValue value, TObject item)
    where TValue : IAdder
    where TObject : IAdder, new()
{
    TObject original = item;
    value.Add(await Later(2));
    item.Add(await Later((item = new TObject()).Total + 3));
    value?.Add(await Later(5));
    Say($"{value.Total} {original.Total} {item.Total}");
}

interface IAdder
{
    int Total { get; }

    void Add(int amount);
}

struct Tally : IAdder
{
    public int Count;

    public readonly int Total => Count;

    public void Add(int amount) => Count += amount;

    public async Task Run()
    {
        Count += await new Pause<int>(1);
        Add(await new Pause<int>(2));
        Console.Write(Count);
    }
}

class Box : IAdder
{
    public static Tally Shared;
    public Tally Inner;
    private readonly int[] slots = new int[2];

    public string Text { get; set; }

    public int Total => Inner.Count;

    public int this[int index] { get => slots[index]; set => slots[index] = value; }

    public void Add(int amount) => Inner.Add(amount);
}

static class Pause
{
    public static readonly Queue<Action> Waiting = new();

    public static void Run(Func<Task> work)
    {
        Task task = work();
        while (Waiting.TryDequeue(out var next))
        {
            next();
        }

        task.GetAwaiter().GetResult();
        Console.WriteLine();
    }
}

class Pause<T>(T value) : INotifyCompletion
{
    public bool IsCompleted => false;

    public Pause<T> GetAwaiter() => this;

    public T GetResult() => value;

    public void OnCompleted(Action next) => Pause.Waiting.Enqueue(next);
}
