using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace System.Threading.Tasks;

/// <summary>Loops whose iterations run on several threads; without the threads grant, on the caller's alone.</summary>
public static partial class Parallel
{
    public static void Invoke(params Action[] actions) => Invoke(new ParallelOptions(), actions);

    public static void Invoke(ParallelOptions parallelOptions, params Action[] actions)
    {
        // Each action runs, whichever others fail.
        var failures = new Exception[Throw.IfNull(actions, "actions").Length];
        var options = new ParallelOptions
        {
            CancellationToken = parallelOptions.CancellationToken,
            MaxDegreeOfParallelism = parallelOptions.MaxDegreeOfParallelism > 0
                ? parallelOptions.Workers
                : actions.Length + 1,
        };
        For(0, actions.Length, options, i =>
        {
            try
            {
                actions[i]();
            }
            catch (Exception failure)
            {
                failures[i] = failure;
            }
        });
        if (Array.FindAll(failures, static failure => failure != null) is [_, ..] thrown)
        {
            throw new AggregateException(thrown);
        }
    }

    public static Task ForAsync<T>(T fromInclusive, T toExclusive, Func<T, CancellationToken, ValueTask> body)
        where T : IBinaryInteger<T> => ForAsync(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static Task ForAsync<T>(
        T fromInclusive, T toExclusive, CancellationToken cancellationToken, Func<T, CancellationToken, ValueTask> body)
        where T : IBinaryInteger<T> =>
        ForAsync(fromInclusive, toExclusive, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForAsync<T>(
        T fromInclusive, T toExclusive, ParallelOptions parallelOptions, Func<T, CancellationToken, ValueTask> body)
        where T : IBinaryInteger<T> => ForEachAsync(
            Enumerable.InfiniteSequence(fromInclusive, T.One).TakeWhile(i => i < toExclusive), parallelOptions, body);

    public static Task ForEachAsync<T>(
        IEnumerable<T> source, ParallelOptions parallelOptions, Func<T, CancellationToken, ValueTask> body) =>
        ForEachAsync(source.ToAsyncEnumerable(), parallelOptions, body);

    public static Task ForEachAsync<T>(
        IAsyncEnumerable<T> source, ParallelOptions parallelOptions, Func<T, CancellationToken, ValueTask> body)
    {
        Throw.IfNull(source, "source");
        Throw.IfNull(body, "body");
        var linked = CancellationTokenSource.CreateLinkedTokenSource(parallelOptions.CancellationToken);
        var outcome = new Task<Nothing>();
        var running = new List<Task>();
        Dispatch(source, parallelOptions.Workers, body, linked, running).WhenCompleted(dispatch =>
            Task.WhenAll([.. running, dispatch]).WhenCompleted(all =>
            {
                linked.Dispose();
                outcome.TrySetFrom(all);
            }));
        return outcome;
    }

    /// <summary>Starts an iteration whenever there is room. Those that did not succeed stay in the list.</summary>
    private static async Task Dispatch<T>(
        IAsyncEnumerable<T> source, int workers, Func<T, CancellationToken, ValueTask> body,
        CancellationTokenSource cancellation, List<Task> running)
    {
        var room = new SemaphoreSlim(workers);
        CancellationToken token = cancellation.Token;
        await foreach (T item in source.WithCancellation(token).ConfigureAwait(false))
        {
            await room.WaitAsync(token).ConfigureAwait(false);
            running.RemoveAll(static task => task.IsCompletedSuccessfully);
            running.Add(Task.Run(() => Iterate(item)));
        }

        async Task Iterate(T item)
        {
            try
            {
                await body(item, token).ConfigureAwait(false);
                room.Release();
            }
            catch
            {
                cancellation.Cancel();
                throw;
            }
        }
    }

    private static Nothing NoLocal() => default;

    private static void Discard(Nothing local)
    {
    }
}
