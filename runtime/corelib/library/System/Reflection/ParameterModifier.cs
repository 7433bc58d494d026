namespace System.Reflection;

/// <summary>Matters only to COM, and is ignored.</summary>
public readonly struct ParameterModifier
{
}
