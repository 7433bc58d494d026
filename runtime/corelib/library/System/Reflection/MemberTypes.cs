namespace System.Reflection;

/// <summary>The kinds of member.</summary>
[Flags]
public enum MemberTypes
{
    Constructor = 1,
    Event = 2,
    Field = 4,
    Method = 8,
    Property = 16,
    TypeInfo = 32,
    Custom = 64,
    NestedType = 128,
    All = Constructor | Event | Field | Method | Property | TypeInfo | NestedType,
}
