namespace System;

/// <summary>
/// The one kind of <see cref="Type"/>. The virtual machine makes one for each type, and sets its fields.
/// </summary>
internal sealed class RuntimeType : Reflection.TypeInfo
{
    private readonly object keeper;
    private readonly int id;

    private RuntimeType()
    {
    }

    public override int GetHashCode() => id;
}
