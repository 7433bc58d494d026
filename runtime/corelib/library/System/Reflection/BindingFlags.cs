namespace System.Reflection;

/// <summary>Which members to look for, and what to do with them.</summary>
[Flags]
public enum BindingFlags
{
    Default = 0,
    IgnoreCase = 1 << 0,
    DeclaredOnly = 1 << 1,
    Instance = 1 << 2,
    Static = 1 << 3,
    Public = 1 << 4,
    NonPublic = 1 << 5,
    FlattenHierarchy = 1 << 6,
    InvokeMethod = 1 << 8,
    CreateInstance = 1 << 9,
    GetField = 1 << 10,
    SetField = 1 << 11,
    GetProperty = 1 << 12,
    SetProperty = 1 << 13,
    ExactBinding = 1 << 16,
    OptionalParamBinding = 1 << 18,
    IgnoreReturn = 1 << 24,
    DoNotWrapExceptions = 1 << 25,
}
