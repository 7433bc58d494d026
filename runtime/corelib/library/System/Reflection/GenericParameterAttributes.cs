namespace System.Reflection;

/// <summary>The variance of a type parameter, and those of its constraints that are not types.</summary>
[Flags]
public enum GenericParameterAttributes
{
    None = 0,
    Covariant = 1,
    Contravariant = 2,
    VarianceMask = 3,
    ReferenceTypeConstraint = 4,
    NotNullableValueTypeConstraint = 8,
    DefaultConstructorConstraint = 16,
    SpecialConstraintMask = 28,
    AllowByRefLike = 32,
}
