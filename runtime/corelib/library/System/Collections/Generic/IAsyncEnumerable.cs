using System.Threading;

namespace System.Collections.Generic;

/// <summary>A sequence whose items may have to be waited for.</summary>
public interface IAsyncEnumerable<out T> where T : allows ref struct
{
    IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default);
}
