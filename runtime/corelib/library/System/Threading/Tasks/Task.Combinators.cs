using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

// Waiting for several tasks.
public partial class Task
{
    public static Task WhenAll(IEnumerable<Task> tasks) => Join(Snapshot(tasks), static _ => default(Nothing));

    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks) =>
        Join(Snapshot(tasks), static all => Array.ConvertAll(all, static task => task.result));

    public static Task<Task> WhenAny(IEnumerable<Task> tasks) => Race(Snapshot(tasks));

    public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => Race(Snapshot(tasks));

    public static IAsyncEnumerable<Task> WhenEach(IEnumerable<Task> tasks) => InCompletionOrder(Snapshot(tasks));

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(IEnumerable<Task<TResult>> tasks) =>
        InCompletionOrder(Snapshot(tasks));

    public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite);

    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WaitAll(tasks.ToArray());

    public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken = default) =>
        WaitAll(Snapshot(tasks), Timeout.Infinite, cancellationToken);

    public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Thread.ToTimeout(timeout));

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        tasks = Snapshot(tasks);
        cancellationToken.ThrowIfCancellationRequested();
        for (int i = tasks.Length - 1; i >= 0 && millisecondsTimeout == Timeout.Infinite; i--)
        {
            tasks[i].Block(Timeout.Infinite, cancellationToken);
        }

        if (!WhenAll(tasks).Block(Thread.CheckTimeout(millisecondsTimeout), cancellationToken))
        {
            return false;
        }

        List<Exception> failures = FailuresOf(tasks, static task => !task.IsCompletedSuccessfully);
        return failures.Count == 0 ? true : throw new AggregateException(failures);
    }

    public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite);

    public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) =>
        WaitAny(tasks, Timeout.Infinite, cancellationToken);

    public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Thread.ToTimeout(timeout));

    public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        if (Throw.IfNull(tasks, "tasks").Length == 0)
        {
            return -1;
        }

        Task<Task> first = WhenAny(tasks);
        try
        {
            return first.Wait(millisecondsTimeout, cancellationToken) ? Array.IndexOf(tasks, first.result) : -1;
        }
        finally
        {
            first.TrySetResult(null);
        }
    }

    private static TTask[] Snapshot<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        var copy = new List<TTask>(Throw.IfNull(tasks, "tasks"));
        return copy.Contains(null)
            ? throw new ArgumentException("The tasks argument included a null value.", "tasks")
            : copy.ToArray();
    }

    private static List<Exception> FailuresOf(Task[] tasks, Predicate<Task> counts)
    {
        var failures = new List<Exception>();
        foreach (Task task in Array.FindAll(tasks, counts))
        {
            failures.AddRange(task.Failures);
        }

        return failures;
    }

    private static Task<TResult> Join<TTask, TResult>(TTask[] tasks, Func<TTask[], TResult> collect) where TTask : Task
    {
        var joined = new Task<TResult>();
        int pending = tasks.Length + 1;
        var arrival = new CompletionAction(_ =>
        {
            if (Interlocked.Decrement(ref pending) == 0 && !joined.TryFailLikeAny(tasks))
            {
                joined.TrySetResult(collect(tasks));
            }
        });
        foreach (Task task in tasks)
        {
            task.AddContinuation(arrival);
        }

        arrival.Continue(null, false);
        return joined;
    }

    /// <summary>Faults with all the exceptions of some completed tasks; failing that, takes a cancellation.</summary>
    private bool TryFailLikeAny(Task[] tasks)
    {
        Task canceled = null;
        foreach (Task task in tasks)
        {
            if (task.IsFaulted)
            {
                return TrySetExceptions(FailuresOf(tasks, static each => each.IsFaulted), task.details.FirstFailure);
            }

            canceled ??= task.IsCanceled ? task : null;
        }

        return canceled != null && TryFailLike(canceled);
    }

    private static Task<TTask> Race<TTask>(TTask[] tasks) where TTask : Task
    {
        if (tasks.Length == 0)
        {
            Throw.Argument("The tasks argument contains no tasks.", "tasks");
        }

        var first = new Task<TTask>();
        var arrival = new CompletionAction(task => first.TrySetResult((TTask)task));
        for (int i = 0; i < tasks.Length && !first.IsCompleted; i++)
        {
            tasks[i].AddContinuation(arrival);
        }

        first.WhenCompleted(_ => Array.ForEach(tasks, task => task.RemoveContinuation(arrival)));
        return first;
    }

    private static IAsyncEnumerable<TTask> InCompletionOrder<TTask>(TTask[] tasks) where TTask : Task
    {
        Task<TTask>[] places = Array.ConvertAll(tasks, static _ => new Task<TTask>());
        int filled = -1;
        foreach (Task task in tasks)
        {
            task.WhenCompleted(done => places[Interlocked.Increment(ref filled)].TrySetResult((TTask)done));
        }

        return Enumerate(places);

        static async IAsyncEnumerable<TTask> Enumerate(
            Task<TTask>[] places, [EnumeratorCancellation] CancellationToken token = default)
        {
            foreach (Task<TTask> place in places)
            {
                yield return await place.WaitAsync(token).ConfigureAwait(false);
            }
        }
    }
}
