namespace System.Threading;

/// <summary>A lock that is nothing else. Its owner can take it again.</summary>
public sealed class Lock
{
    public bool IsHeldByCurrentThread => Monitor.IsEntered(this);

    public void Enter() => Monitor.Enter(this);

    public Scope EnterScope()
    {
        Enter();
        return new Scope(this);
    }

    public bool TryEnter() => Monitor.TryEnter(this);

    public bool TryEnter(int millisecondsTimeout) => Monitor.TryEnter(this, millisecondsTimeout);

    public bool TryEnter(TimeSpan timeout) => Monitor.TryEnter(this, timeout);

    public void Exit() => Monitor.Exit(this);

    public ref struct Scope
    {
        private Lock held;

        internal Scope(Lock held) => this.held = held;

        public void Dispose()
        {
            held?.Exit();
            held = null;
        }
    }
}
