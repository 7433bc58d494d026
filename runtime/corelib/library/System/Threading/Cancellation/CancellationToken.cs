namespace System.Threading;

/// <summary>Tells an operation that it should give up.</summary>
public readonly struct CancellationToken : IEquatable<CancellationToken>
{
    private readonly CancellationTokenSource source;

    public CancellationToken(bool canceled) => source = canceled ? CancellationTokenSource.AlreadyCanceled : null;

    internal CancellationToken(CancellationTokenSource source) => this.source = source;

    public static CancellationToken None => default;

    public bool IsCancellationRequested => source != null && source.IsCancellationRequested;

    public bool CanBeCanceled => source != null;

    public WaitHandle WaitHandle => source?.WaitHandle ?? new ManualResetEvent(false);

    public static bool operator ==(CancellationToken left, CancellationToken right) => left.source == right.source;

    public static bool operator !=(CancellationToken left, CancellationToken right) => left.source != right.source;

    public void ThrowIfCancellationRequested()
    {
        if (IsCancellationRequested)
        {
            throw new OperationCanceledException(this);
        }
    }

    public CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext = false) =>
        Register(static action => ((Action)action)(), Throw.IfNull(callback, "callback"), useSynchronizationContext);

    public CancellationTokenRegistration Register(
        Action<object> callback, object state, bool useSynchronizationContext = false)
    {
        Throw.IfNull(callback, "callback");
        Action<object> action = useSynchronizationContext && SynchronizationContext.Current is { } context
            ? argument => context.Send(callback.Invoke, argument)
            : callback;
        return source?.Register(new Callback(action, state, ExecutionContext.Flowing, null)) ?? default;
    }

    public CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state) =>
        Register(Bind(callback, this), state);

    public CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state)
    {
        Throw.IfNull(callback, "callback");
        return source?.Register(new Callback(callback, state, null, null)) ?? default;
    }

    public CancellationTokenRegistration UnsafeRegister(Action<object, CancellationToken> callback, object state) =>
        UnsafeRegister(Bind(callback, this), state);

    public bool Equals(CancellationToken other) => this == other;

    public override bool Equals(object other) => other is CancellationToken token && this == token;

    public override int GetHashCode() => source?.GetHashCode() ?? 0;

    private static Action<object> Bind(Action<object, CancellationToken> callback, CancellationToken token) =>
        callback == null ? null : state => callback(state, token);
}
