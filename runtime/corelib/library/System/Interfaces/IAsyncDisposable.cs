using System.Threading.Tasks;

namespace System;

/// <summary>Something whose release may have to wait.</summary>
public interface IAsyncDisposable
{
    ValueTask DisposeAsync();
}
