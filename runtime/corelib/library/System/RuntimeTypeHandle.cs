namespace System;

/// <summary>Stands for a type.</summary>
public readonly struct RuntimeTypeHandle : IEquatable<RuntimeTypeHandle>
{
    internal readonly Type Type;

    internal RuntimeTypeHandle(Type type) => Type = type;

    public nint Value => Type is RuntimeType type ? type.GetHashCode() : 0;

    public bool Equals(RuntimeTypeHandle handle) => Type == handle.Type;

    public override bool Equals(object obj) => obj is RuntimeTypeHandle handle && Equals(handle);

    public override int GetHashCode() => (int)Value;
}
