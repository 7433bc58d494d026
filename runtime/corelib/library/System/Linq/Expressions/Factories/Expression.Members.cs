using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions;

// Fields, properties, indexers and the elements of arrays.
public abstract partial class Expression
{
    public static MemberExpression MakeMemberAccess(Expression expression, MemberInfo member) =>
        System.Throw.IfNull(member, "member") switch
        {
            FieldInfo field => Field(expression, field),
            PropertyInfo property => Property(expression, property),
            _ => throw Require.NotVariable(member),
        };

    public static MemberExpression Field(Expression expression, FieldInfo field)
    {
        Require.Owner(expression, System.Throw.IfNull(field, "field"), field.IsStatic, "field");
        return new(field.FieldType, expression, field);
    }

    public static MemberExpression Field(Expression expression, string fieldName) => Field(
        expression,
        MemberLookup.Field(Require.Readable(expression, "expression").Type, fieldName, BindingFlags.Instance)
            ?? throw new ArgumentException(
                $"Instance field '{fieldName}' is not defined for type '{expression.Type}'"));

    public static MemberExpression Field(Expression expression, Type type, string fieldName) => Field(
        expression,
        MemberLookup.Field(type, fieldName, BindingFlags.Instance | BindingFlags.Static)
            ?? throw new ArgumentException($"Field '{fieldName}' is not defined for type '{type}'"));

    public static MemberExpression Property(Expression expression, PropertyInfo property)
    {
        var accessor = System.Throw.IfNull(property, "property").GetMethod ?? property.SetMethod;
        Require.Owner(expression, property, accessor.IsStatic, "property");
        Require.Arguments(property, null);
        return new(Require.Value(property.PropertyType), expression, property);
    }

    public static MemberExpression Property(Expression expression, MethodInfo propertyAccessor) =>
        Property(expression, MemberLookup.PropertyOf(propertyAccessor));

    public static MemberExpression Property(Expression expression, string propertyName) => Property(
        expression,
        MemberLookup.Property(Require.Readable(expression, "expression").Type, propertyName, BindingFlags.Instance)
            ?? throw new ArgumentException(
                $"Instance property '{propertyName}' is not defined for type '{expression.Type}'", "propertyName"));

    public static MemberExpression Property(Expression expression, Type type, string propertyName) => Property(
        expression,
        MemberLookup.Property(type, propertyName, BindingFlags.Instance | BindingFlags.Static)
            ?? throw new ArgumentException(
                $"Property '{propertyName}' is not defined for type '{type}'", "propertyName"));

    public static MemberExpression PropertyOrField(Expression expression, string propertyOrFieldName) =>
        MakeMemberAccess(
        expression,
        MemberLookup.Variable(Require.Readable(expression, "expression").Type, propertyOrFieldName)
            ?? throw new ArgumentException(
                $"'{propertyOrFieldName}' is not a member of type '{expression.Type}'", "propertyOrFieldName"));

    public static IndexExpression Property(Expression instance, string propertyName, params Expression[] arguments) =>
        Property(instance, MemberLookup.Indexer(Require.Readable(instance, "instance").Type, propertyName, arguments),
            arguments);

    public static IndexExpression Property(Expression instance, PropertyInfo indexer, params Expression[] arguments) =>
        Property(instance, indexer, (IEnumerable<Expression>)arguments);

    public static IndexExpression Property(Expression instance, PropertyInfo indexer, IEnumerable<Expression> arguments)
    {
        var accessor = System.Throw.IfNull(indexer, "indexer").GetMethod ?? indexer.SetMethod;
        Require.Owner(instance, indexer, accessor.IsStatic, "property");
        return new(Require.Value(indexer.PropertyType), instance, indexer, Require.Arguments(indexer, arguments));
    }

    public static IndexExpression MakeIndex(
        Expression instance, PropertyInfo indexer, IEnumerable<Expression> arguments) =>
        indexer is null ? ArrayAccess(instance, arguments) : Property(instance, indexer, arguments);

    public static IndexExpression ArrayAccess(Expression array, params Expression[] indexes) =>
        ArrayAccess(array, (IEnumerable<Expression>)indexes);

    public static IndexExpression ArrayAccess(Expression array, IEnumerable<Expression> indexes)
    {
        var all = Require.AllReadable(indexes, "indexes");
        if (RankOf(array) != all.Count)
        {
            throw new ArgumentException("Incorrect number of indexes");
        }

        foreach (var index in all)
        {
            if (index.Type != typeof(int))
            {
                throw new ArgumentException("Argument for array index must be of type Int32", "index");
            }
        }

        return new(array.Type.GetElementType(), array, null, all);
    }

    public static BinaryExpression ArrayIndex(Expression array, Expression index) =>
        new(ExpressionType.ArrayIndex, ArrayAccess(array, [index]).Type, array, index, null, null);

    /// <summary>
    /// Arrays have no <c>Get</c> method here, so this is an index expression, where .NET's is a call.
    /// </summary>
    public static IndexExpression ArrayIndex(Expression array, params Expression[] indexes) =>
        ArrayAccess(array, indexes);

    public static UnaryExpression ArrayLength(Expression array) => RankOf(array) == 1
        ? new(ExpressionType.ArrayLength, typeof(int), array, null)
        : throw new ArgumentException("Argument must be single-dimensional, zero-based array type", "array");

    private static int RankOf(Expression array) => Require.Readable(array, "array").Type.IsArray
        ? array.Type.GetArrayRank()
        : throw new ArgumentException("Argument must be array", "array");
}
