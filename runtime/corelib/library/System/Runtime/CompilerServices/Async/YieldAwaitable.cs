using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>An await that always suspends, and resumes behind the work that is already queued.</summary>
public readonly struct YieldAwaitable
{
    public YieldAwaiter GetAwaiter() => default;

    public readonly struct YieldAwaiter : ICriticalNotifyCompletion, IDirectAwaiter
    {
        public bool IsCompleted => false;

        public void GetResult()
        {
        }

        public void OnCompleted(Action continuation) => Queue(Callback.Flowing(continuation));

        public void UnsafeOnCompleted(Action continuation) => Queue(Callback.Of(continuation));

        void IDirectAwaiter.Await(IResumption resumption) => Queue(resumption);

        private static void Queue(IResumption resumption) => Callback.AtHome(resumption).Continue(null, false);
    }
}
