using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>
/// The checks that factories share. They give early and plain errors; safety rests on the verifier, not on them.
/// </summary>
internal static class Require
{
    public static ArgumentException TypesDiffer() => new("Argument types do not match");

    public static ArgumentException Misfit(Type type, string use, string name = null) =>
        new($"Expression of type '{type}' cannot be used for {use}", name);

    public static ArgumentException NotVariable(MemberInfo member) =>
        new($"Member '{member}' not field or property", "member");

    public static Type Closed(Type type) =>
        Throw.IfNull(type, "type").IsByRef ? throw new ArgumentException("Type must not be ByRef", "type")
            : type.ContainsGenericParameters
                ? throw new ArgumentException($"Type {type} contains generic parameters", "type")
            : type;

    public static Type Value(Type type) => type != typeof(void)
        ? Closed(type)
        : throw new ArgumentException("Argument type cannot be System.Void.", "type");

    public static Expression Readable(Expression node, string name) =>
        Throw.IfNull(node, name) is MemberExpression { Member: PropertyInfo { CanRead: false } }
            or IndexExpression { Indexer.CanRead: false }
            ? throw new ArgumentException("Expression must be readable", name)
            : node;

    public static bool IsWritable(Expression node) =>
        node is ParameterExpression or IndexExpression { Indexer: null or { CanWrite: true } } or MemberExpression
        {
            Member: PropertyInfo { CanWrite: true } or FieldInfo { IsInitOnly: false, IsLiteral: false },
        };

    public static Expression Writable(Expression node, string name) =>
        IsWritable(Throw.IfNull(node, name)) ? node : throw new ArgumentException("Expression must be writeable", name);

    public static T Boolean<T>(T node, string name) where T : Expression =>
        Readable(node, name).Type == typeof(bool)
            ? node
            : throw new ArgumentException("Argument must be boolean", name);

    /// <summary>A part of a construct gives the construct's type: exactly, if that was inferred.</summary>
    public static void Yields(Expression part, Type type, bool isInferred)
    {
        if (isInferred ? part.Type != type : type != typeof(void) && !TypeRules.Holds(type, part.Type))
        {
            throw TypesDiffer();
        }
    }

    /// <summary>The value that is brought to a label.</summary>
    public static Expression Brought(LabelTarget target, Expression value)
    {
        bool isVoid = Throw.IfNull(target, "target").Type == typeof(void);
        if (value is null)
        {
            return isVoid
                ? null
                : throw new ArgumentException(
                    "Label type must be System.Void if an expression is not supplied", "target");
        }

        return isVoid
            ? Readable(value, "value")
            : TypeRules.Fit(Readable(value, "value"), target.Type)
                ?? throw Misfit(value.Type, $"label of type '{target.Type}'");
    }

    /// <summary>A private copy. Null is empty.</summary>
    public static ReadOnlyCollection<T> All<T>(IEnumerable<T> items, string name) where T : class
    {
        T[] copy = items is null ? [] : new List<T>(items).ToArray();
        for (int i = 0; i < copy.Length; i++)
        {
            if (copy[i] is null)
            {
                Throw.ArgumentNull($"{name}[{i}]");
            }
        }

        return new(copy);
    }

    public static ReadOnlyCollection<Expression> AllReadable(IEnumerable<Expression> nodes, string name)
    {
        var all = All(nodes, name);
        for (int i = 0; i < all.Count; i++)
        {
            Readable(all[i], name);
        }

        return all;
    }

    public static ReadOnlyCollection<ParameterExpression> Distinct(
        IEnumerable<ParameterExpression> variables, string name)
    {
        var all = All(variables, name);
        var seen = all.Count > 1 ? new HashSet<ParameterExpression>() : null;
        for (int i = 0; seen is not null && i < all.Count; i++)
        {
            if (!seen.Add(all[i]))
            {
                throw new ArgumentException(
                    $"Found duplicate parameter '{all[i]}'. "
                        + "Each ParameterExpression in the list must be a unique object.",
                    $"{name}[{i}]");
            }
        }

        return all;
    }

    public static bool AreSame<T>(IEnumerable<T> given, ReadOnlyCollection<T> current) where T : class =>
        ReferenceEquals(given, current) || (given ?? []).SequenceEqual(current, ReferenceEqualityComparer.Instance);

    /// <summary>An instance member has an instance of its type, and a static one has none.</summary>
    public static void Owner(Expression instance, MemberInfo member, bool isStatic, string kind)
    {
        if (isStatic != (instance is null))
        {
            throw new ArgumentException(
                $"Static {kind} requires null instance, non-static {kind} requires non-null instance.",
                kind == "method" ? null : isStatic ? "expression" : kind);
        }

        if (!isStatic && !member.DeclaringType.IsAssignableFrom(Readable(instance, "expression").Type))
        {
            throw new ArgumentException(kind == "method"
                ? $"Method '{member}' declared on type '{member.DeclaringType}' cannot be called with instance of type "
                    + $"'{instance.Type}'"
                : $"The {kind} '{member.DeclaringType}.{member.Name}' is not defined for type '{instance.Type}'");
        }
    }

    /// <summary>Those of a method, a constructor, an indexer or, if it is invoked, a delegate.</summary>
    public static ReadOnlyCollection<Expression> Arguments(
        MemberInfo callee, IEnumerable<Expression> arguments, bool isInvoked = false)
    {
        var all = AllReadable(arguments, "arguments");
        if (all.Count != callee.Signature.Length)
        {
            throw isInvoked
                ? new InvalidOperationException("Incorrect number of arguments supplied for lambda invocation")
                : callee is ConstructorInfo ? new ArgumentException("Incorrect number of arguments for constructor")
                : new ArgumentException(
                    $"Incorrect number of arguments supplied for call to method '{callee}'", "method");
        }

        var fitted = new Expression[all.Count];
        for (int i = 0; i < fitted.Length; i++)
        {
            var type = TypeRules.ParameterType(callee, i);
            fitted[i] = TypeRules.Fit(all[i], type) ?? throw Misfit(
                all[i].Type,
                isInvoked ? $"parameter of type '{type}'"
                    : callee is ConstructorInfo ? $"constructor parameter of type '{type}'"
                    : $"parameter of type '{type}' of method '{callee}'",
                callee is ConstructorInfo ? $"arguments[{i}]" : $"arg{i}");
        }

        return new(fitted);
    }

    /// <summary>Returns the body, quoted if need be.</summary>
    public static Expression Function(Type type, Expression body, ReadOnlyCollection<ParameterExpression> parameters)
    {
        var invoke = TypeRules.InvokeOf(type) ?? throw new ArgumentException(
            "Lambda type parameter must be derived from System.MulticastDelegate", "delegateType");
        if (invoke.Signature.Length != parameters.Count)
        {
            throw new ArgumentException("Incorrect number of parameters supplied for lambda declaration");
        }

        for (int i = 0; i < parameters.Count; i++)
        {
            Type own = TypeRules.DeclaredType(parameters[i]), given = invoke.Signature[i].ParameterType;
            if (own.IsByRef || given.IsByRef ? own != given : !TypeRules.Holds(own, given))
            {
                throw new ArgumentException(
                    $"ParameterExpression of type '{own}' cannot be used for delegate parameter of type '{given}'");
            }
        }

        Readable(body, "body");
        return invoke.ReturnType == typeof(void)
            ? body
            : TypeRules.Fit(body, invoke.ReturnType) ?? throw Misfit(body.Type, $"return type '{invoke.ReturnType}'");
    }

    public static ReadOnlyCollection<MemberBinding> Bindings(Type owner, IEnumerable<MemberBinding> bindings)
    {
        var all = All(Throw.IfNull(bindings, "bindings"), "bindings");
        for (int i = 0; i < all.Count; i++)
        {
            if (!all[i].Member.DeclaringType.IsAssignableFrom(owner))
            {
                throw new ArgumentException(
                    $"'{all[i].Member.Name}' is not a member of type '{owner}'", $"bindings[{i}]");
            }
        }

        return all;
    }
}
