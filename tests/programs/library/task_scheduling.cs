// Contexts, schedulers, child tasks, timers, parallel loops and the edges of cancellation.
using System.Collections.Concurrent;
using System.Threading.Channels;
using System.Threading.Tasks.Sources;

void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));
string R(Action f) { try { f(); return "ok"; } catch (Exception e) { return e.GetType().Name; } }
async Task<string> Outcome(Task t)
{
    try { await t; return "ok"; } catch (Exception e) { return $"{e.GetType().Name}/{t.Status}"; }
}

var loop = new Loop();
SynchronizationContext.SetSynchronizationContext(loop);
async Task Hop()
{
    await Task.Delay(1);
    Console.Write(SynchronizationContext.Current == loop);
    await Task.Yield();
    Console.Write(await Echo(SynchronizationContext.Current == loop));
    await Task.CompletedTask.ConfigureAwait(ConfigureAwaitOptions.ForceYielding);
    Console.WriteLine(SynchronizationContext.Current == null);
}
async ValueTask<T> Echo<T>(T value) { await Task.Yield(); return value; }
async void Fail() { await Task.Yield(); throw new FormatException(); }
Fail();
Console.WriteLine($"{R(loop.Posted.Take())} {R(loop.Posted.Take())}");
for (Task hop = Hop(); !hop.IsCompleted;)
    if (loop.Posted.TryTake(out Action next, 5)) next();
SynchronizationContext.SetSynchronizationContext(null);

var manual = new Manual();
Task<Task<bool>> placed = Task.Factory.StartNew(
    async () => { await Task.Yield(); return TaskScheduler.Current == manual; }, default, default, manual);
Console.WriteLine($"{placed.Status} {manual.Drain()} {placed.Result.Result}");
var cold = new Task<int>(state => (int)state + 1, 41);
Console.Write($"{cold.Status} {cold.AsyncState} ");
cold.RunSynchronously();
Console.WriteLine($"{cold.Result} {R(cold.Start)} {R(Task.CompletedTask.Start)}");
int children = 0;
void Child(object number)
{
    Interlocked.Increment(ref children);
    if ((int)number == 1) throw new TimeoutException();
}
Task parent = Task.Factory.StartNew(() =>
{
    for (int i = 0; i < 3; i++) Task.Factory.StartNew(Child, i, TaskCreationOptions.AttachedToParent);
});
Console.WriteLine($"{R(parent.Wait)} {children} {parent.Exception.Flatten().InnerException.GetType().Name}");
long Fib(int n) { if (n < 2) return n; var left = Task.Run(() => Fib(n - 1)); return Fib(n - 2) + left.Result; }
Console.WriteLine(Task.Run(() => Fib(10)).Result);

using var cts = new CancellationTokenSource();
Task never = new TaskCompletionSource().Task;
Task follower = never.ContinueWith(_ => { }, cts.Token), bounded = never.WaitAsync(cts.Token);
Task own = Task.Run(() => { cts.Cancel(); cts.Token.ThrowIfCancellationRequested(); }, cts.Token);
Task foreign = Task.Run(() => cts.Token.WaitHandle.WaitOne() ? throw new OperationCanceledException() : 0);
Task timed = Task.Delay(-1, new CancellationTokenSource(5).Token);
foreach (Task t in new[] { follower, bounded, own, foreign, Task.WhenAll(own, Task.CompletedTask), timed })
    Console.Write(await Outcome(t) + " ");
Show(R(() => never.Wait(cts.Token)), never.Wait(1), Task.WaitAny(never, own), Task.WaitAll([never], 1));
var noisy = new CancellationTokenSource();
noisy.Token.Register(() => Console.Write("still "));
noisy.Token.Register(() => throw new FormatException());
Console.WriteLine(R(noisy.Cancel) + " " + R(() => { noisy.Dispose(); noisy.Cancel(); }));
await foreign.ContinueWith(t => t.Wait()).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);

TaskCompletionSource<int>[] gates = [new(), new(), new()];
var each = Task.WhenEach(gates.Select(g => g.Task));
gates[2].SetResult(2);
gates[0].SetResult(0);
gates[1].SetResult(1);
await foreach (Task<int> t in each) Console.Write(t.Result);
var chainStart = new TaskCompletionSource<int>();
Task<int> chain = chainStart.Task;
async Task<int> Next(Task<int> previous) => await previous + 1;
for (int i = 0; i < 1000; i++) chain = Next(chain);
chainStart.SetResult(0);
Console.WriteLine(" " + await chain);
var source = new Reused();
ValueTask<int> first = source.Begin();
source.Core.SetResult(7);
Console.WriteLine($"{await first} {source.Begin().IsCompleted} {R(() => _ = first.Result)}");

using var ticks = new CountdownEvent(3);
using (new Timer(_ => { lock (ticks) if (!ticks.IsSet) ticks.Signal(); }, null, 0, 2)) ticks.Wait();
var periodic = new PeriodicTimer(TimeSpan.FromMilliseconds(2));
Console.Write(await periodic.WaitForNextTickAsync());
periodic.Dispose();
Console.WriteLine(await periodic.WaitForNextTickAsync());
long total = 0;
Parallel.ForEach(
    Enumerable.Range(1, 100).Where(n => n % 2 == 0),
    () => 0L, (n, _, sum) => sum + n, sum => Interlocked.Add(ref total, sum));
await Parallel.ForEachAsync(Enumerable.Range(1, 10), async (n, _) => Interlocked.Add(ref total, await Echo(n)));
Show(
    total, Parallel.For(0, 99, (i, s) => { if (i >= 40) s.Break(); }).LowestBreakIteration,
    R(() => Parallel.Invoke(() => { }, () => throw new FormatException())));
Console.WriteLine(
    await Outcome(
        Parallel.ForEachAsync(Enumerable.Range(0, 9), (n, _) => n == 3 ? throw new FormatException() : default)));

var slim = new SemaphoreSlim(0, 1);
var rw = new ReaderWriterLockSlim();
AutoResetEvent one = new(false), two = new(true);
rw.EnterUpgradeableReadLock();
rw.EnterWriteLock();
Show(
    slim.Wait(1), slim.Release(), R(() => slim.Release()), WaitHandle.WaitAny([one, two]), two.WaitOne(0),
    R(rw.EnterReadLock), R(rw.ExitReadLock));
var phases = new Barrier(2, b => Console.Write("phase" + b.CurrentPhaseNumber + " "));
Task partner = Task.Run(() => { phases.SignalAndWait(); phases.SignalAndWait(); });
phases.SignalAndWait();
phases.SignalAndWait();
await partner;
int tries = 0;
var failing = new Lazy<int>(() => throw new FormatException((tries++).ToString()));
Console.WriteLine($"{R(() => _ = failing.Value)} {R(() => _ = failing.Value)} {tries} {failing}");
foreach (var mode in Enum.GetValues<BoundedChannelFullMode>())
{
    var channel = Channel.CreateBounded<int>(
        new BoundedChannelOptions(2) { FullMode = mode }, dropped => Console.Write("-" + dropped));
    for (int i = 1; i <= 4; i++) channel.Writer.TryWrite(i);
    channel.Writer.Complete();
    string items = string.Join("", channel.Reader.ReadAllAsync().ToBlockingEnumerable());
    Show("", mode, items, await Outcome(channel.Reader.Completion), await Outcome(channel.Reader.ReadAsync().AsTask()));
}

class Loop : SynchronizationContext
{
    public BlockingCollection<Action> Posted = [];
    public override void Post(SendOrPostCallback d, object state) => Posted.Add(() => d(state));
}
class Manual : TaskScheduler
{
    readonly Queue<Task> queue = [];
    public int Drain()
    {
        int count = 0;
        while (queue.TryDequeue(out Task task)) count += TryExecuteTask(task) ? 1 : 0;
        return count;
    }
    protected override void QueueTask(Task task) => queue.Enqueue(task);
    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => false;
    protected override IEnumerable<Task> GetScheduledTasks() => queue;
}
class Reused : IValueTaskSource<int>
{
    public ManualResetValueTaskSourceCore<int> Core;
    public ValueTask<int> Begin() { Core.Reset(); return new(this, Core.Version); }
    public int GetResult(short token) => Core.GetResult(token);
    public ValueTaskSourceStatus GetStatus(short token) => Core.GetStatus(token);

    public void OnCompleted(Action<object> next, object state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        Core.OnCompleted(next, state, token, flags);
}
