namespace System.Runtime.CompilerServices;

/// <summary>An awaiter: it runs a continuation when its operation has completed.</summary>
public interface INotifyCompletion
{
    void OnCompleted(Action continuation);
}

/// <summary>An awaiter that can leave it to the continuation to restore its execution context.</summary>
public interface ICriticalNotifyCompletion : INotifyCompletion
{
    void UnsafeOnCompleted(Action continuation);
}
