namespace System.Runtime.CompilerServices;

/// <summary>The requests of a <see cref="MethodImplAttribute"/>.</summary>
[Flags]
public enum MethodImplOptions
{
    NoInlining = 8,
    Synchronized = 32,
    NoOptimization = 64,
    AggressiveInlining = 256,
    AggressiveOptimization = 512,
}
