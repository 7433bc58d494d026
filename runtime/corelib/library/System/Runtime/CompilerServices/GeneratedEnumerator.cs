using System.Collections;
using System.Collections.Generic;

namespace System.Runtime.CompilerServices;

/// <summary>The base of the class that the compiler makes for an iterator.</summary>
internal abstract class GeneratedEnumerator<T> : IEnumerator<T>
{
    /// <summary>The state of an iterator that nobody is enumerating, or that was disposed.</summary>
    protected const int Idle = -2;

    /// <summary>0 before the start, positive at a <c>yield</c>, and -1 while it runs and after its end.</summary>
    protected int state;

    /// <summary>Tells <see cref="MoveNext"/> to leave at once, through the pending <c>finally</c> blocks.</summary>
    protected bool disposing;

    protected T current;

    public T Current => current;

    object IEnumerator.Current => current;

    public abstract bool MoveNext();

    public void Reset() => throw new NotSupportedException();

    public void Dispose()
    {
        if (state > 0)
        {
            disposing = true;
            MoveNext();
            disposing = false;
        }

        state = Idle;
    }
}
