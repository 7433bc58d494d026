using System.Collections.Generic;
using System.Reflection;

namespace System;

/// <summary>A type: what kind it is, what it is called, and how it relates to others.</summary>
public abstract partial class Type : MemberInfo
{
    public static readonly Type[] EmptyTypes = new Type[0];
    public static readonly object Missing = Reflection.Missing.Value;

    internal EnumInfo enumInfo;
    internal ArrayLayout arrayLayout;
    /// <summary>The public constructor with no parameters, once <see cref="Activator"/> has used it.</summary>
    internal ConstructorInfo defaultConstructor;

    // What the virtual machine has been asked already. Each is a type that this one keeps loaded anyway.
    private Type baseType;
    private Type definition;
    private Type element;
    private Type[] arguments;
    private TypeTraits traits;
    private string name;
    private string displayName;

    internal Type()
    {
    }

    public sealed override string Name => name ??= TypeMetadata.Name(this);

    public string FullName => field ??= TypeMetadata.FullName(this);

    public string Namespace => field ??= TypeMetadata.Namespace(this);

    public string AssemblyQualifiedName => FullName is { } full ? full + ", " + Assembly.FullName : null;

    public Assembly Assembly => Assembly.Of(TypeMetadata.Module(this));

    public sealed override MemberTypes MemberType => IsNested ? MemberTypes.NestedType : MemberTypes.TypeInfo;

    public sealed override Type DeclaringType => TypeMetadata.Declaring(this);

    public Type BaseType => this == typeof(object) ? null : baseType ??= TypeMetadata.Base(this);

    public Type UnderlyingSystemType => this;

    public RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(this);

    public bool IsValueType => Has(TypeTraits.ValueType);

    public bool IsClass => !Has(TypeTraits.ValueType | TypeTraits.Interface);

    public bool IsEnum => Has(TypeTraits.Enum);

    public bool IsInterface => Has(TypeTraits.Interface);

    public bool IsPrimitive => Has(TypeTraits.Primitive);

    public bool IsArray => Has(TypeTraits.Array);

    public bool IsSZArray => IsArray && GetArrayRank() == 1;

    public bool IsByRef => Has(TypeTraits.ByRef);

    public bool IsByRefLike => Has(TypeTraits.ByRefLike);

    public bool IsPointer => false;

    public bool HasElementType => Has(TypeTraits.Array | TypeTraits.ByRef);

    public bool IsAbstract => Has(TypeTraits.Abstract);

    public bool IsSealed => Has(TypeTraits.Sealed);

    public bool IsVisible => Has(TypeTraits.Visible);

    public bool IsNested => DeclaringType != null;

    public bool IsPublic => !IsNested && Access == Access.Public;

    public bool IsNotPublic => !IsNested && Access != Access.Public;

    public bool IsNestedPublic => IsNested && Access == Access.Public;

    public bool IsNestedPrivate => IsNested && Access == Access.Private;

    public bool IsNestedFamily => IsNested && Access == Access.Protected;

    public bool IsNestedFamORAssem => IsNested && Access == Access.ProtectedInternal;

    public bool IsNestedFamANDAssem => IsNested && Access == Access.PrivateProtected;

    public bool IsNestedAssembly => IsNested && Access == Access.Internal;

    public bool IsGenericType => Has(TypeTraits.Generic);

    public bool IsGenericTypeDefinition => Has(TypeTraits.GenericDefinition);

    public bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;

    public bool IsGenericParameter => Has(TypeTraits.TypeParameter | TypeTraits.MethodParameter);

    public bool IsGenericTypeParameter => Has(TypeTraits.TypeParameter);

    public bool IsGenericMethodParameter => Has(TypeTraits.MethodParameter);

    public bool ContainsGenericParameters => Has(TypeTraits.Open);

    public bool IsTypeDefinition => !HasElementType && !IsConstructedGenericType && !IsGenericParameter;

    /// <summary>An array of this type with no elements, which is what most searches for attributes give.</summary>
    internal Array EmptyArray => field ??= Array.CreateInstance(this, 0);

    private Type[] Interfaces => field ??= TypeMetadata.Interfaces(this);

    public bool IsSerializable => IsEnum || IsPrimitive || this == typeof(string) || this == typeof(decimal)
        || IsArray || IsDefined(typeof(SerializableAttribute), false);

    public TypeAttributes Attributes => (IsInterface ? TypeAttributes.Interface : 0)
        | (IsAbstract ? TypeAttributes.Abstract : 0) | (IsSealed ? TypeAttributes.Sealed : 0)
        | (!IsNested ? (IsPublic ? TypeAttributes.Public : 0) : Access switch
        {
            Access.Public => TypeAttributes.NestedPublic,
            Access.Private => TypeAttributes.NestedPrivate,
            Access.Protected => TypeAttributes.NestedFamily,
            Access.Internal => TypeAttributes.NestedAssembly,
            Access.PrivateProtected => TypeAttributes.NestedFamANDAssem,
            _ => TypeAttributes.NestedFamORAssem,
        });

    public Type[] GenericTypeArguments => IsConstructedGenericType ? GetGenericArguments() : new Type[0];

    public int GenericParameterPosition => TypeMetadata.Number(Require(IsGenericParameter, "generic parameters"));

    public GenericParameterAttributes GenericParameterAttributes =>
        TypeMetadata.ParameterAttributes(Require(IsGenericParameter, "generic parameters"));

    internal sealed override Access Access => (Access)((int)Traits >> 24);

    private TypeTraits Traits => traits != 0 ? traits : traits = TypeMetadata.Traits(this);

    public static bool operator ==(Type left, Type right) => (object)left == right;

    public static bool operator !=(Type left, Type right) => (object)left != right;

    public static Type GetType(string typeName) => GetType(typeName, false, false);

    public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);

    public static Type GetType(string typeName, bool throwOnError, bool ignoreCase) =>
        TypeNameParser.Resolve(typeName, Assembly.GetExecutingAssembly(), throwOnError, ignoreCase);

    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.Type;

    public static RuntimeTypeHandle GetTypeHandle(object o) => Throw.IfNull(o, "o").GetType().TypeHandle;

    public static TypeCode GetTypeCode(Type type)
    {
        if (type == null || type.IsEnum)
        {
            return type == null ? TypeCode.Empty : GetTypeCode(type.GetEnumUnderlyingType());
        }

        // Primitives come first in the core library, in the order of their codes, but for nint and nuint.
        int index = type.IsPrimitive ? TypeMetadata.Token(type) : -1;
        return index is >= 0 and < 10 ? TypeCode.Boolean + index
            : index >= 12 ? TypeCode.Single + (index - 12)
            : type == typeof(string) ? TypeCode.String
            : type == typeof(decimal) ? TypeCode.Decimal
            : type == typeof(DateTime) ? TypeCode.DateTime
            : TypeCode.Object;
    }

    public static Type[] GetTypeArray(object[] args) =>
        Array.ConvertAll(args, arg => Throw.IfNull(arg, "args").GetType());

    public bool IsEquivalentTo(Type other) => this == other;

    public bool IsAssignableFrom(Type c) =>
        c == this || (c != null && (c.IsPlainlyA(this)
            ?? (TypeMetadata.IsAssignable(c, this) || (IsValueType && Nullable.GetUnderlyingType(this) == c))));

    public bool IsAssignableTo(Type targetType) => targetType != null && targetType.IsAssignableFrom(this);

    public bool IsInstanceOfType(object o) => o != null && IsAssignableFrom(o.GetType());

    public bool IsSubclassOf(Type c)
    {
        Throw.IfNull(c, "type");
        var ancestor = BaseType;
        while (ancestor != null && ancestor != c)
        {
            ancestor = ancestor.BaseType;
        }

        return ancestor != null || (c == typeof(object) && this != c);
    }

    public Type[] GetInterfaces() => Interfaces.AsSpan().ToArray();

    public Type[] FindInterfaces(TypeFilter filter, object filterCriteria) =>
        Array.FindAll(GetInterfaces(), type => filter(type, filterCriteria));

    public Type GetInterface(string name) => GetInterface(name, false);

    public Type GetInterface(string name, bool ignoreCase)
    {
        var comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        bool IsNamed(Type type) =>
            string.Equals(name.Contains('.') ? type.Namespace + "." + type.Name : type.Name, name, comparison);
        return MemberSearch.Single(new List<Type>(GetInterfaces()).FindAll(IsNamed));
    }

    public Type GetEnumUnderlyingType() =>
        IsEnum
            ? TypeMetadata.EnumUnderlying(this)
            : throw new ArgumentException("Type provided must be an Enum.", "enumType");

    public string[] GetEnumNames() => Enum.GetNames(this);

    public Array GetEnumValues() => Enum.GetValues(this);

    public string GetEnumName(object value) => Enum.GetName(this, value);

    public bool IsEnumDefined(object value) => Enum.IsDefined(this, value);

    public bool Equals(Type o) => (object)this == o;

    public sealed override string ToString() => displayName ??= TypeMetadata.DisplayName(this);

    /// <summary>A copy that has no nulls, and that no other thread can change.</summary>
    internal static Type[] PrivateCopy(Type[] types)
    {
        var copy = new Type[Throw.IfNull(types, "typeArguments").Length];
        for (int i = 0; i < copy.Length; i++)
        {
            copy[i] = Throw.IfNull(types[i], "typeArguments");
        }

        return copy;
    }

    private bool Has(TypeTraits any) => (Traits & any) != 0;

    private Type Require(bool holds, string kind) =>
        holds ? this : throw new InvalidOperationException("This operation is only valid on " + kind + ".");

    /// <summary>Answers from the bases and interfaces, or gives null where variance or the like could matter.</summary>
    private bool? IsPlainlyA(Type other) =>
        HasElementType || ContainsGenericParameters || !other.IsTypeDefinition || other.IsGenericType ? null
        : other.IsInterface ? Array.IndexOf<object>(Interfaces, other) >= 0
        : IsSubclassOf(other);
}
