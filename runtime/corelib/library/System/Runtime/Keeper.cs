namespace System.Runtime;

/// <summary>Keeps a module loaded for as long as it is reachable.</summary>
internal sealed class Keeper
{
}
