namespace System.Runtime.InteropServices;

/// <summary>How a native function is called. On a 64-bit machine these are all the same.</summary>
public enum CallingConvention
{
    Winapi = 1,
    Cdecl,
    StdCall,
    ThisCall,
    FastCall,
}
