using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>An awaiter of the library's own, which can resume an async method with no delegate.</summary>
internal interface IDirectAwaiter
{
    void Await(IResumption resumption);
}
