using System.Collections.Generic;
using System.Threading;

namespace System.Runtime.CompilerServices;

/// <summary>An async iterator that can be enumerated. It serves as its own first enumerator.</summary>
internal abstract class GeneratedAsyncEnumerable<T> : GeneratedAsyncEnumerator<T>, IAsyncEnumerable<T>
{
    private int isTaken;
    private CancellationToken enumeratorToken;
    private CancellationTokenSource linkedTokens;

    public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default)
    {
        var enumerator = Interlocked.Exchange(ref isTaken, 1) == 0 ? this : Copy();
        enumerator.isTaken = 1;
        enumerator.enumeratorToken = cancellationToken;
        return enumerator;
    }

    /// <summary>Makes another iterator with the same arguments.</summary>
    protected abstract GeneratedAsyncEnumerable<T> Copy();

    /// <summary>The value of an <c>[EnumeratorCancellation]</c> parameter: cancelled when either token is.</summary>
    protected CancellationToken LinkCancellation(CancellationToken argument)
    {
        if (argument == default)
        {
            return enumeratorToken;
        }

        if (enumeratorToken == default || enumeratorToken == argument)
        {
            return argument;
        }

        linkedTokens = CancellationTokenSource.CreateLinkedTokenSource(argument, enumeratorToken);
        return linkedTokens.Token;
    }

    protected override void End()
    {
        linkedTokens?.Dispose();
        base.End();
    }
}
