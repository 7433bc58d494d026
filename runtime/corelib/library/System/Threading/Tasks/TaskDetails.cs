using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

/// <summary>What few tasks have, kept apart so that the others stay small.</summary>
internal class TaskDetails
{
    public object AsyncState;
    public TaskCreationOptions Options;
    public CancellationToken Token;
    public int Id;

    /// <summary>What an await throws. A canceled task has it only if an exception canceled it.</summary>
    public ExceptionDispatchInfo FirstFailure;

    /// <summary>All of a faulted task's exceptions.</summary>
    public List<Exception> Failures;
}
