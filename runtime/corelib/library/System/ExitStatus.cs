using System.Threading;

namespace System;

/// <summary>The status that a script ends with. The compiler's entry point calls this after Main.</summary>
internal static class ExitStatus
{
    public static int Code;

    /// <summary>Whether a foreground thread may outlive Main. Most scripts then never load <c>Thread</c>.</summary>
    public static bool HasThreads;

    public static int SetAndTake(int code)
    {
        Code = code;
        return Take();
    }

    /// <summary>Waits until nothing can change the status, and leaves zero for the next script.</summary>
    public static int Take()
    {
        if (HasThreads)
        {
            Thread.JoinForeground();
        }

        int code = Code;
        Code = 0;
        return code;
    }
}
