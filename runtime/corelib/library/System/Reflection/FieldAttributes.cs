namespace System.Reflection;

/// <summary>The flags of a field.</summary>
[Flags]
public enum FieldAttributes
{
    PrivateScope = 0,
    Private = 1,
    FamANDAssem = 2,
    Assembly = 3,
    Family = 4,
    FamORAssem = 5,
    Public = 6,
    FieldAccessMask = 7,
    Static = 16,
    InitOnly = 32,
    Literal = 64,
    NotSerialized = 128,
    SpecialName = 512,
    RTSpecialName = 1024,
    HasDefault = 32768,
}
