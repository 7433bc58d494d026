using System.Collections.Generic;
using System.Runtime;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

// How a task completes, and tells those that wait for it.
//
//   1. The completer wins `isClaimed`, unless it is the only one there can be.
//   2. It stores the outcome, and then the final status.
//   3. It exchanges `continuations` for `Closed`, and runs what was there.
//
// Whoever adds a continuation and finds `Closed` runs it, so each runs exactly once.
public partial class Task
{
    private const string Closed = "completed";

    private int isClaimed;

    // Null, one IContinuation, a List<IContinuation> that is its own lock, or Closed.
    private object continuations;

    internal bool TryClaim() => !IsCompleted && Intrinsic.Exchange(ref isClaimed, 1) == 0;

    internal bool TryMove(TaskStatus from, TaskStatus to) =>
        Intrinsic.CompareExchange(ref status, (int)to, (int)from) == (int)from;

    internal bool TrySetException(Exception failure) => TrySetExceptions([failure]);

    internal bool TrySetExceptions(List<Exception> failures, ExceptionDispatchInfo first = null)
    {
        if (!TryClaim())
        {
            return false;
        }

        Details.Failures = failures;
        details.FirstFailure = first ?? ExceptionDispatchInfo.Capture(failures[0]);
        Complete(TaskStatus.Faulted);
        return true;
    }

    internal bool TrySetCanceled(CancellationToken token, ExceptionDispatchInfo cause = null)
    {
        if (!TryClaim())
        {
            return false;
        }

        Details.Token = token;
        details.FirstFailure = cause;
        Complete(TaskStatus.Canceled);
        return true;
    }

    /// <summary>Ends with what an async method threw: a cancellation cancels, and anything else faults.</summary>
    internal bool TrySetThrown(Exception thrown) => thrown is OperationCanceledException canceled
        ? TrySetCanceled(canceled.CancellationToken, ExceptionDispatchInfo.Capture(thrown))
        : TrySetException(thrown);

    /// <summary>Takes the outcome of a task that was canceled or has faulted.</summary>
    internal bool TryFailLike(Task source) => source.IsFaulted
        ? TrySetExceptions(source.details.Failures, source.details.FirstFailure)
        : TrySetCanceled(source.CancellationToken, source.details.FirstFailure);

    internal void Complete(TaskStatus final)
    {
        Intrinsic.VolatileWrite(ref status, (int)final);
        object waiting = Intrinsic.Exchange(ref continuations, Closed);
        bool mayInline = details == null || (details.Options & TaskCreationOptions.RunContinuationsAsynchronously) == 0;
        if (waiting is List<IContinuation> many)
        {
            ContinueAll(many, mayInline);
        }
        else
        {
            Intrinsic.As<IContinuation>(waiting == (object)Closed ? null : waiting)?.Continue(this, mayInline);
        }
    }

    /// <summary>Takes a step of the library's own when the task completes, or now if it has.</summary>
    internal IContinuation WhenCompleted(Action<Task> action)
    {
        var continuation = new CompletionAction(action);
        AddContinuation(continuation);
        return continuation;
    }

    /// <summary>A continuation that finds the task complete is told at once, but may not run a script inline.</summary>
    internal void AddContinuation(IContinuation continuation)
    {
        if (!TryAddContinuation(continuation))
        {
            continuation.Continue(this, false);
        }
    }

    internal bool TryAddContinuation(IContinuation continuation) => !IsCompleted
        && (Intrinsic.CompareExchange(ref continuations, continuation, null) == null || TryAddAnother(continuation));

    /// <summary>Keeps a task that never completes from collecting the continuations of waits that gave up.</summary>
    internal void RemoveContinuation(IContinuation continuation)
    {
        if (Intrinsic.CompareExchange(ref continuations, null, continuation) is List<IContinuation> many)
        {
            lock (many)
            {
                if (!IsCompleted && many.LastIndexOf(continuation) is >= 0 and int index)
                {
                    many.RemoveAt(index);
                }
            }
        }
    }

    private bool TryAddAnother(IContinuation continuation)
    {
        for (object seen; (seen = Intrinsic.VolatileRead(in continuations)) != (object)Closed;)
        {
            if (seen is List<IContinuation> many)
            {
                lock (many)
                {
                    if (IsCompleted)
                    {
                        return false;
                    }

                    many.Add(continuation);
                    return true;
                }
            }

            List<IContinuation> list = seen == null ? [continuation] : [(IContinuation)seen, continuation];
            if (Intrinsic.CompareExchange(ref continuations, list, seen) == seen)
            {
                return true;
            }
        }

        return false;
    }

    private void ContinueAll(List<IContinuation> many, bool mayInline)
    {
        IContinuation inlined;
        lock (many)
        {
            // Nobody changes the list after this, since all test the status under its lock.
            inlined = mayInline ? many.Find(static each => each is IResumption) : null;
        }

        // The one await that runs here comes last, since it may run for long or block.
        foreach (IContinuation continuation in many)
        {
            if (continuation != inlined)
            {
                continuation.Continue(this, mayInline && continuation is not IResumption);
            }
        }

        inlined?.Continue(this, true);
    }
}
