using System.Collections;
using System.Collections.Generic;

namespace System.Runtime.CompilerServices;

/// <summary>An iterator that can be enumerated. The thread that made it uses it as its own enumerator.</summary>
internal abstract class GeneratedEnumerable<T> : GeneratedEnumerator<T>, IEnumerable<T>
{
    private readonly int creatingThread = Environment.CurrentManagedThreadId;

    protected GeneratedEnumerable() => state = Idle;

    public IEnumerator<T> GetEnumerator()
    {
        var enumerator = state == Idle && creatingThread == Environment.CurrentManagedThreadId ? this : Copy();
        enumerator.state = 0;
        return enumerator;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Makes another iterator with the same arguments.</summary>
    protected abstract GeneratedEnumerable<T> Copy();
}
