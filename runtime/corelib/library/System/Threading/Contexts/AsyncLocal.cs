namespace System.Threading;

/// <summary>A variable whose value passes to the work that is started under it, and never back.</summary>
public sealed class AsyncLocal<T>(Action<AsyncLocalValueChangedArgs<T>> valueChangedHandler) : IAsyncLocal
{
    public AsyncLocal() : this(null)
    {
    }

    public T Value
    {
        get => Unbox(Stored);
        set
        {
            object previous = Stored, next = value;
            ExecutionContext.SetValue(this, next);
            ((IAsyncLocal)this).Announce(previous, next, false);
        }
    }

    private object Stored => ExecutionContext.ValueOf(Ambient.Current?.Execution, this);

    void IAsyncLocal.Announce(object previous, object current, bool isSwitch)
    {
        if (previous != current)
        {
            valueChangedHandler?.Invoke(new AsyncLocalValueChangedArgs<T>(Unbox(previous), Unbox(current), isSwitch));
        }
    }

    private static T Unbox(object value) => value == null ? default : (T)value;
}
