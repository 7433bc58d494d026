namespace System.Reflection;

/// <summary>The flags of a type.</summary>
[Flags]
public enum TypeAttributes
{
    AutoLayout = 0,
    AnsiClass = 0,
    Class = 0,
    NotPublic = 0,
    Public = 1,
    NestedPublic = 2,
    NestedPrivate = 3,
    NestedFamily = 4,
    NestedAssembly = 5,
    NestedFamANDAssem = 6,
    NestedFamORAssem = 7,
    VisibilityMask = 7,
    SequentialLayout = 8,
    ExplicitLayout = 16,
    Interface = 32,
    ClassSemanticsMask = 32,
    Abstract = 128,
    Sealed = 256,
    SpecialName = 1024,
    Serializable = 8192,
    BeforeFieldInit = 1048576,
}
