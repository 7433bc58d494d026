using System.Runtime;

namespace System;

/// <summary>The base of all structs, which are equal when their fields are.</summary>
public abstract class ValueType
{
    protected ValueType()
    {
    }

    public override bool Equals(object obj) =>
        obj != null && Intrinsic.TypeIdOf(obj) == Intrinsic.TypeIdOf(this) && FieldsEqual(obj);

    public override int GetHashCode() => HashFields();

    public override string ToString() => GetType().ToString();

    // For each struct, the virtual machine overrides these two with the methods of StructEquality.
    internal virtual bool FieldsEqual(object other) => false;

    internal virtual int HashFields() => 0;
}
