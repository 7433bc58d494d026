namespace System.Threading.Tasks;

/// <summary>Flattens a task of a task.</summary>
public static class TaskExtensions
{
    public static Task Unwrap(this Task<Task> task) => Task.Follow<Task, Nothing>(Throw.IfNull(task, "task"), false);

    public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
        Task.Follow<Task<TResult>, TResult>(Throw.IfNull(task, "task"), false);
}
