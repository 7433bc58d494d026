using System.Reflection;

namespace System;

// The types that are made from others: arrays, references and generic instances.
public abstract partial class Type
{
    public Type GetElementType() => HasElementType ? element ??= TypeMetadata.Element(this) : null;

    public int GetArrayRank() =>
        IsArray ? TypeMetadata.Number(this) : throw new ArgumentException("Must be an array type.");

    public Type MakeArrayType() => TypeMetadata.MakeArray(this, 1);

    public Type MakeArrayType(int rank) => TypeMetadata.MakeArray(this, rank is > 0 and <= 32 ? (byte)rank : (byte)0);

    public Type MakeByRefType() =>
        IsByRef ? throw new TypeLoadException("Could not create a ByRef of a ByRef.") : TypeMetadata.MakeByRef(this);

    public Type[] GetGenericArguments() => (arguments ??= TypeMetadata.Arguments(this)).AsSpan().ToArray();

    public Type GetGenericTypeDefinition() =>
        definition ??= TypeMetadata.Definition(Require(IsGenericType, "generic types"));

    public Type[] GetGenericParameterConstraints()
    {
        Type[] written = TypeMetadata.Constraints(Require(IsGenericParameter, "generic parameters"));
        bool isStruct = GenericParameterAttributes.HasFlag(GenericParameterAttributes.NotNullableValueTypeConstraint);
        return isStruct ? [.. written, typeof(ValueType)] : written;
    }

    public Type MakeGenericType(params Type[] typeArguments) =>
        TypeMetadata.MakeGeneric(
            Require(IsGenericTypeDefinition, "generic type definitions"), PrivateCopy(typeArguments));
}
