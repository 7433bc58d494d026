using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions;

// New objects and arrays, and their initializers.
public abstract partial class Expression
{
    public static NewExpression New(Type type) =>
        Require.Value(type).GetConstructor(MemberLookup.AnyAccess | BindingFlags.Instance, []) is { } constructor
            ? New(constructor)
            : type.IsValueType
                ? new(type, null, Require.AllReadable(null, "arguments"), null)
                : throw new ArgumentException($"Type '{type}' does not have a default constructor", "type");

    public static NewExpression New(ConstructorInfo constructor, params Expression[] arguments) =>
        New(constructor, (IEnumerable<Expression>)arguments);

    public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments)
    {
        var type = Require.Closed(System.Throw.IfNull(constructor, "constructor").DeclaringType);
        return new(type, constructor, Require.Arguments(constructor, arguments), null);
    }

    public static NewExpression New(
        ConstructorInfo constructor, IEnumerable<Expression> arguments, params MemberInfo[] members) =>
        New(constructor, arguments, (IEnumerable<MemberInfo>)members);

    /// <summary>The members say where each argument ends up, as in an anonymous type.</summary>
    public static NewExpression New(
        ConstructorInfo constructor, IEnumerable<Expression> arguments, IEnumerable<MemberInfo> members)
    {
        var (plain, all) =
            (New(constructor, arguments), Require.All(members?.Select(MemberLookup.Variable), "members"));
        return all.Count == plain.Arguments.Count
            ? new(plain.Type, constructor, plain.Arguments, all)
            : throw new ArgumentException("Incorrect number of members for constructor");
    }

    public static NewArrayExpression NewArrayInit(Type type, params Expression[] initializers) =>
        NewArrayInit(type, (IEnumerable<Expression>)initializers);

    public static NewArrayExpression NewArrayInit(Type type, IEnumerable<Expression> initializers)
    {
        var arrayType = Require.Value(type).MakeArrayType();
        var elements = Require.AllReadable(System.Throw.IfNull(initializers, "initializers"), "initializers");
        elements = ExpressionVisitor.Visit(elements, element => TypeRules.Fit(element, type)
            ?? throw new InvalidOperationException(
                $"An expression of type '{element.Type}' cannot be used to initialize an array of type '{type}'"));
        return new(ExpressionType.NewArrayInit, arrayType, elements);
    }

    public static NewArrayExpression NewArrayBounds(Type type, params Expression[] bounds) =>
        NewArrayBounds(type, (IEnumerable<Expression>)bounds);

    public static NewArrayExpression NewArrayBounds(Type type, IEnumerable<Expression> bounds)
    {
        var lengths = Require.AllReadable(bounds, "bounds");
        return lengths.Count > 0 && lengths.All(length => TypeRules.IsInteger(length.Type))
            ? new(ExpressionType.NewArrayBounds, Require.Value(type).MakeArrayType(lengths.Count), lengths)
            : throw new ArgumentException("Argument must be of an integer type", "bounds");
    }

    public static MemberInitExpression MemberInit(NewExpression newExpression, params MemberBinding[] bindings) =>
        MemberInit(newExpression, (IEnumerable<MemberBinding>)bindings);

    public static MemberInitExpression MemberInit(NewExpression newExpression, IEnumerable<MemberBinding> bindings) =>
        new(newExpression, Require.Bindings(System.Throw.IfNull(newExpression, "newExpression").Type, bindings));

    /// <summary>The member may be given by its accessor, here and in the other bindings.</summary>
    public static MemberAssignment Bind(MemberInfo member, Expression expression)
    {
        member = MemberLookup.Variable(member);
        if (member is PropertyInfo { CanWrite: false })
        {
            throw new ArgumentException($"The property '{member}' has no 'set' accessor", "member");
        }

        return TypeRules.Holds(member.member.ValueType, Require.Readable(expression, "expression").Type)
            ? new(member, expression)
            : throw Require.TypesDiffer();
    }

    public static MemberMemberBinding MemberBind(MemberInfo member, params MemberBinding[] bindings) =>
        MemberBind(member, (IEnumerable<MemberBinding>)bindings);

    public static MemberMemberBinding MemberBind(MemberInfo member, IEnumerable<MemberBinding> bindings)
    {
        member = MemberLookup.Variable(member);
        return new(member, Require.Bindings(member.member.ValueType, bindings));
    }

    public static MemberListBinding ListBind(MemberInfo member, params ElementInit[] initializers) =>
        ListBind(member, (IEnumerable<ElementInit>)initializers);

    public static MemberListBinding ListBind(MemberInfo member, IEnumerable<ElementInit> initializers) =>
        new(MemberLookup.Variable(member), Require.All(initializers, "initializers"));

    public static ElementInit ElementInit(MethodInfo addMethod, params Expression[] arguments) =>
        ElementInit(addMethod, (IEnumerable<Expression>)arguments);

    public static ElementInit ElementInit(MethodInfo addMethod, IEnumerable<Expression> arguments) =>
        System.Throw.IfNull(addMethod, "addMethod").IsStatic
            ? throw new ArgumentException("Element initializer method must be an instance method", "addMethod")
            : new(addMethod, Require.Arguments(addMethod, arguments));

    public static ListInitExpression ListInit(NewExpression newExpression, params Expression[] initializers) =>
        ListInit(newExpression, null, initializers);

    public static ListInitExpression ListInit(NewExpression newExpression, IEnumerable<Expression> initializers) =>
        ListInit(newExpression, null, initializers);

    public static ListInitExpression ListInit(
        NewExpression newExpression, MethodInfo addMethod, params Expression[] initializers) =>
        ListInit(newExpression, addMethod, (IEnumerable<Expression>)initializers);

    public static ListInitExpression ListInit(
        NewExpression newExpression, MethodInfo addMethod, IEnumerable<Expression> initializers) => ListInit(
        newExpression,
        initializers.Select(element =>
            ElementInit(
                addMethod ??= MemberLookup.Method(newExpression.Type, "Add", null, [element], false), element)));

    public static ListInitExpression ListInit(NewExpression newExpression, params ElementInit[] initializers) =>
        ListInit(newExpression, (IEnumerable<ElementInit>)initializers);

    public static ListInitExpression ListInit(NewExpression newExpression, IEnumerable<ElementInit> initializers) =>
        new(System.Throw.IfNull(newExpression, "newExpression"), Require.All(initializers, "initializers"));
}
