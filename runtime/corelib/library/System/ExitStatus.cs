namespace System;

/// <summary>The status that a script ends with. Its entry point stores what Main returns, and the machine takes it.</summary>
internal static class ExitStatus
{
    public static int Code;
}
