// Iterators, async functions and lambdas work in every kind of member and type, and with a builder of one's own.
using System.Runtime.CompilerServices;

ISource<string> source = new Words();
Console.WriteLine(string.Join(",", source.Tagged(1)) + await source.First());
Console.WriteLine(string.Join(",", new Cursor<int>(3).Steps) + Registry.Names.Count());
Console.WriteLine($"{Own(2).Value} {Calls.ThroughOtherBuilder().Result}");
Console.WriteLine(await Buffered());

var gate = new object();
foreach (bool held in Locked(gate))
{
    Console.Write($"{held} ");
    break;
}

Console.WriteLine(Monitor.IsEntered(gate));

IEnumerable<int> countdown = Countdown(2);
Console.WriteLine(string.Join(",", countdown.Concat(countdown).Zip(countdown.Concat(countdown))));
var unused = Stream().GetAsyncEnumerator();
await unused.DisposeAsync();
Console.WriteLine(await unused.MoveNextAsync());

static async Eager<int> Own(int n) => await Task.FromResult(n) * 2;

static async Task<int> Buffered()
{
    var buffer = new Two<int>();
    (buffer[0], buffer[1]) = (4, 5);
    int total = 0;
    foreach (int item in buffer)
    {
        await Task.Yield();
        total += item;
    }

    return total;
}

static IEnumerable<bool> Locked(object gate)
{
    lock (gate)
    {
        yield return Monitor.IsEntered(gate);
    }
}

static IEnumerable<int> Countdown(int from)
{
    Func<int> next = () => from--;
    while (from > 0)
    {
        yield return next();
    }
}

static async IAsyncEnumerable<int> Stream()
{
    Console.Write("never ");
    await Task.Yield();
    yield return 1;
}

interface ISource<out T>
{
    IEnumerable<T> Items { get; }

    IEnumerable<string> Tagged<TTag>(TTag tag) => Items.Select(item => $"{tag}{item}{Items.Count()}");
}

static class Calls
{
    public static async Task<T> First<T>(this ISource<T> source)
    {
        await Task.Yield();
        return source.Items.First(item => item is not null);
    }

    [AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder<>))]
    public static async ValueTask<int> ThroughOtherBuilder() => await Task.FromResult(7);
}

class Words : ISource<string>
{
    IEnumerable<string> ISource<string>.Items
    {
        get
        {
            yield return "a";
            yield return "b";
        }
    }
}

readonly struct Cursor<T>(T start)
{
    public IEnumerable<T> Steps
    {
        get
        {
            yield return start;
            yield return default;
        }
    }
}

static class Registry
{
    public static readonly IEnumerable<int> Names =
        new[] { 1, 2, 3 }.Where(n => n is var m && ((Func<bool>)(() => m > 1))());
}

[InlineArray(2)]
struct Two<T>
{
    private T first;
}

[AsyncMethodBuilder(typeof(EagerBuilder<>))]
class Eager<T>
{
    public T Value;
}

class EagerBuilder<T>
{
    public Eager<T> Task { get; } = new();

    public static EagerBuilder<T> Create() => new();

    public void SetResult(T value) => Task.Value = value;

    public void Start<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine => machine.MoveNext();

    public void SetStateMachine(IAsyncStateMachine machine) => Console.Write("boxed ");

    public void SetException(Exception exception) => throw exception;

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion
        where TMachine : IAsyncStateMachine => throw new NotSupportedException();

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion
        where TMachine : IAsyncStateMachine => throw new NotSupportedException();
}
