using System.Collections.Generic;

namespace System.Threading;

/// <summary>A variable of which each thread has its own. The values live as long as the variable does.</summary>
public class ThreadLocal<T> : IDisposable
{
    private readonly object gate = new();
    private readonly Func<T> valueFactory;
    private readonly bool tracksValues;

    // By thread id. It is read with no lock, and written under the gate; null once disposed.
    private volatile Cell[] cells = [];

    public ThreadLocal(bool trackAllValues = false) => tracksValues = trackAllValues;

    public ThreadLocal(Func<T> valueFactory, bool trackAllValues = false) : this(trackAllValues) =>
        this.valueFactory = Throw.IfNull(valueFactory, "valueFactory");

    public bool IsValueCreated => Own != null;

    public T Value
    {
        get => (Own ?? Install(valueFactory == null ? default : valueFactory())).Value;
        set => (Own ?? Install(value)).Value = value;
    }

    public IList<T> Values => tracksValues
        ? new List<Cell>(Cells).FindAll(static cell => cell != null).ConvertAll(static cell => cell.Value)
        : throw new InvalidOperationException("The ThreadLocal object is not tracking values.");

    private Cell[] Cells => cells ?? throw new ObjectDisposedException(GetType().FullName);

    private Cell Own
    {
        get
        {
            (Cell[] all, int id) = (Cells, Environment.CurrentManagedThreadId);
            return id < all.Length ? all[id] : null;
        }
    }

    public void Dispose() => Dispose(true);

    public override string ToString() => Value.ToString();

    protected virtual void Dispose(bool disposing) => cells = null;

    private Cell Install(T value)
    {
        lock (gate)
        {
            (Cell[] all, int id) = (Cells, Environment.CurrentManagedThreadId);
            Array.Resize(ref all, id < all.Length ? all.Length : 2 * id + 1);
            cells = all;
            return all[id] = new Cell { Value = value };
        }
    }

    private sealed class Cell
    {
        public T Value;
    }
}
