using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>
/// How expression trees classify types. The numeric classes see through <c>Nullable</c>, and not enums.
/// </summary>
internal static class TypeRules
{
    public static bool IsNullable(Type type) => type.IsValueType && Nullable.GetUnderlyingType(type) != null;

    public static bool CanBeNull(Type type) => !type.IsValueType || IsNullable(type);

    public static Type WithoutNull(Type type) => type.IsValueType ? Nullable.GetUnderlyingType(type) ?? type : type;

    public static Type WithNull(Type type) => CanBeNull(type) ? type : typeof(Nullable<>).MakeGenericType(type);

    public static bool IsBoolean(Type type) => WithoutNull(type) == typeof(bool);

    public static bool IsInteger(Type type) => CodeOf(type) is >= TypeCode.SByte and <= TypeCode.UInt64;

    public static bool IsArithmetic(Type type) => CodeOf(type) is >= TypeCode.Int16 and <= TypeCode.Double;

    public static bool IsNumeric(Type type) => CodeOf(type) is >= TypeCode.Char and <= TypeCode.Double;

    public static bool IsFloat(Type type) => type == typeof(float) || type == typeof(double);

    public static bool IsUnsigned(Type type) => type == typeof(nuint) || Type.GetTypeCode(WithoutNull(type))
        is TypeCode.Boolean or TypeCode.Char or TypeCode.Byte or TypeCode.UInt16 or TypeCode.UInt32 or TypeCode.UInt64;

    /// <summary>Whether an instruction converts it to any other such type.</summary>
    public static bool IsScalar(Type type) => WithoutNull(type) is { IsPrimitive: true } or { IsEnum: true };

    /// <summary>Whether a place of one type takes a value of another as it is.</summary>
    public static bool Holds(Type place, Type value) =>
        place == value || (!place.IsValueType && !value.IsValueType && place.IsAssignableFrom(value));

    /// <summary>The expression, quoted if need be, as a place of a type takes it; null if it does not.</summary>
    public static Expression Fit(Expression value, Type place) =>
        Holds(place, value.Type) ? value
            : typeof(LambdaExpression).IsAssignableFrom(place) && place.IsInstanceOfType(value)
                ? Expression.Quote(value)
            : null;

    public static bool ConvertsImplicitly(Type from, Type to) =>
        to.IsAssignableFrom(WithoutNull(from)) && (CanBeNull(to) || !IsNullable(from))
            || (IsNullable(to) ? ConvertsImplicitly(WithoutNull(from), WithoutNull(to)) : Arguments.Widens(from, to));

    /// <summary>Whether a cast, a boxing or an unboxing can succeed.</summary>
    public static bool ConvertsByReference(Type from, Type to)
    {
        (from, to) = (WithoutNull(from), WithoutNull(to));
        if (from.IsArray && to.IsArray && from.GetElementType() is { IsValueType: false } element)
        {
            return from.GetArrayRank() == to.GetArrayRank() && !to.GetElementType().IsValueType
                && ConvertsByReference(element, to.GetElementType());
        }

        return from != typeof(void) && to != typeof(void)
            && (from.IsAssignableFrom(to) || to.IsAssignableFrom(from) || from.IsInterface || to.IsInterface);
    }

    public static Type DeclaredType(ParameterExpression parameter) =>
        parameter.IsByRef ? parameter.Type.MakeByRefType() : parameter.Type;

    public static Type ParameterType(MemberInfo callee, int position) =>
        callee.Signature[position].ParameterType is { IsByRef: true } reference
            ? reference.GetElementType()
            : callee.Signature[position].ParameterType;

    /// <summary>The delegate type of an <c>Expression&lt;T&gt;</c>; any other type itself.</summary>
    public static Type Unquoted(Type type) =>
        type.BaseType == typeof(LambdaExpression) ? type.GetGenericArguments()[0] : type;

    /// <summary>Null unless the type is a delegate.</summary>
    public static MethodInfo InvokeOf(Type type) =>
        type.BaseType == typeof(MulticastDelegate) ? type.GetMethod("Invoke") : null;

    private static TypeCode CodeOf(Type type) =>
        WithoutNull(type) is { IsEnum: false } plain ? Type.GetTypeCode(plain) : TypeCode.Object;
}
