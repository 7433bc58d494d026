namespace System.Threading;

/// <summary>Runs short pieces of work in the background.</summary>
public static class ThreadPool
{
    public static int ThreadCount => WorkQueue.Workers;

    public static long PendingWorkItemCount => WorkQueue.Count;

    public static long CompletedWorkItemCount => Math.Max(WorkQueue.Taken - WorkQueue.BusyWorkers, 0);

    public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);

    public static bool QueueUserWorkItem(WaitCallback callBack, object state) =>
        Queue(Throw.IfNull(callBack, "callBack").Invoke, state, ExecutionContext.Flowing);

    public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal) =>
        Queue(Bind(callBack, state), null, ExecutionContext.Flowing);

    public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state) =>
        Queue(Throw.IfNull(callBack, "callBack").Invoke, state, null);

    public static bool UnsafeQueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal) =>
        Queue(Bind(callBack, state), null, null);

    public static bool UnsafeQueueUserWorkItem(IThreadPoolWorkItem callBack, bool preferLocal)
    {
        WorkQueue.Add(Throw.IfNull(callBack, "callBack"));
        return true;
    }

    public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (WorkQueue.MinWorkers, 1);

    public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (WorkQueue.MaxWorkers, 1);

    public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (WorkQueue.MaxWorkers - WorkQueue.BusyWorkers, 1);

    public static bool SetMinThreads(int workerThreads, int completionPortThreads) =>
        SetBounds(workerThreads, WorkQueue.MaxWorkers);

    public static bool SetMaxThreads(int workerThreads, int completionPortThreads) =>
        SetBounds(WorkQueue.MinWorkers, workerThreads);

    private static bool SetBounds(int min, int max)
    {
        if (min < 0 || min > max)
        {
            return false;
        }

        (WorkQueue.MinWorkers, WorkQueue.MaxWorkers) = (Math.Max(min, 1), max);
        return true;
    }

    private static Action<object> Bind<TState>(Action<TState> callBack, TState state)
    {
        Throw.IfNull(callBack, "callBack");
        return _ => callBack(state);
    }

    private static bool Queue(Action<object> action, object state, ExecutionContext context) =>
        UnsafeQueueUserWorkItem(new Callback(action, state, context, null), false);
}
