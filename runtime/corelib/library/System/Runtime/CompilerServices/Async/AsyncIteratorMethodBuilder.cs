using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>Runs an async iterator.</summary>
public partial struct AsyncIteratorMethodBuilder
{
    public static AsyncIteratorMethodBuilder Create() => default;

    public void MoveNext<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Start(ref stateMachine);

    public void Complete() => task?.Complete(TaskStatus.RanToCompletion);
}
