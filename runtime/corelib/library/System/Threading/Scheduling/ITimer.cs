namespace System.Threading;

/// <summary>A timer that can be reset.</summary>
public interface ITimer : IDisposable, IAsyncDisposable
{
    bool Change(TimeSpan dueTime, TimeSpan period);
}
