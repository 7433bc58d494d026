using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>
/// Finds the members that factories are given by name. Case is ignored, and public members come first.
/// </summary>
internal static class MemberLookup
{
    public const BindingFlags AnyAccess = BindingFlags.Public | BindingFlags.NonPublic;
    private const BindingFlags Loosely = AnyAccess | BindingFlags.IgnoreCase | BindingFlags.FlattenHierarchy;

    public static FieldInfo Field(Type type, string name, BindingFlags kinds) =>
        Best(Named<FieldInfo>(type, name, kinds), name);

    public static PropertyInfo Property(Type type, string name, BindingFlags kinds) =>
        Best(Named<PropertyInfo>(type, name, kinds), name);

    public static MemberInfo Variable(Type type, string name) =>
        Best(Named<MemberInfo>(type, name, BindingFlags.Instance).FindAll(it => it is FieldInfo or PropertyInfo), name);

    /// <summary>A field or a property itself, or the property of an accessor.</summary>
    public static MemberInfo Variable(MemberInfo member) => Throw.IfNull(member, "member") switch
    {
        FieldInfo or PropertyInfo => member,
        MethodInfo accessor => PropertyOf(accessor),
        _ => throw Require.NotVariable(member),
    };

    public static PropertyInfo PropertyOf(MethodInfo accessor)
    {
        foreach (var member in Throw.IfNull(accessor, "propertyAccessor").DeclaringType?.OwnMembers ?? [])
        {
            if (member is PropertyInfo property && (property.GetMethod == accessor || property.SetMethod == accessor))
            {
                return property;
            }
        }

        throw new ArgumentException(
            $"The method '{accessor.DeclaringType}.{accessor.Name}' is not a property accessor", "propertyAccessor");
    }

    public static PropertyInfo Indexer(Type type, string name, Expression[] arguments) =>
        Named<PropertyInfo>(type, name, BindingFlags.Instance).Find(indexer => Score(indexer, arguments ?? []) >= 0)
            ?? throw new ArgumentException(
                $"Instance property '{name}' with the specified arguments is not defined for type '{type}'",
                "propertyName");

    public static MethodInfo Method(Type type, string name, Type[] typeArguments, Expression[] arguments, bool isStatic)
    {
        (typeArguments, arguments) = (typeArguments ?? [], arguments ?? []);
        (MethodInfo best, int bestScore, bool isTied) = (null, -1, false);
        foreach (var found in Named<MethodInfo>(type, name, isStatic ? BindingFlags.Static : BindingFlags.Instance))
        {
            if (found.GetGenericArguments().Length != typeArguments.Length
                || found.Signature.Length != arguments.Length)
            {
                continue;
            }

            var method = typeArguments.Length == 0 ? found : found.MakeGenericMethod(typeArguments);
            int score = Score(method, arguments);
            isTied = score == bestScore || (isTied && score < bestScore);
            (best, bestScore) = score > bestScore ? (method, score) : (best, bestScore);
        }

        return best is not null && !isTied ? best : throw new InvalidOperationException(
            $"{(best is null ? "No" : "More than one")} method '{name}' on type '{type}' is compatible with "
                + "the supplied arguments.");
    }

    /// <summary>The public or private operator that takes these operands, from the type of either.</summary>
    public static MethodInfo Operator(string name, Type result, params Type[] operands)
    {
        foreach (var owner in result is null ? operands : [.. operands, result])
        {
            var found = Named<MethodInfo>(TypeRules.WithoutNull(owner), name, BindingFlags.Static).FindAll(
                method =>
                    !method.IsAbstract && (result is null || method.ReturnType == result) && Takes(method, operands));
            if (found.Count > 0)
            {
                return found[0];
            }
        }

        return null;
    }

    public static bool Takes(MethodInfo method, params Type[] operands)
    {
        bool fits = method.Signature.Length == operands.Length;
        for (int i = 0; fits && i < operands.Length; i++)
        {
            fits = TypeRules.Holds(TypeRules.ParameterType(method, i), operands[i]);
        }

        return fits;
    }

    /// <summary>Negative if the arguments do not fit; else greater for a public member, then for exact types.</summary>
    private static int Score(MemberInfo callee, Expression[] arguments)
    {
        int score = callee.Signature.Length != arguments.Length ? -1
            : callee.Access == Access.Public ? arguments.Length + 1
            : 0;
        for (int i = 0; score >= 0 && i < arguments.Length; i++)
        {
            var type = TypeRules.ParameterType(callee, i);
            score = TypeRules.Fit(Throw.IfNull(arguments[i], "argument"), type) is null ? -1
                : type == arguments[i].Type ? score + 1
                : score;
        }

        return score;
    }

    private static List<T> Named<T>(Type type, string name, BindingFlags kinds) where T : MemberInfo =>
        MemberSearch.Find<T>(Throw.IfNull(type, "type"), Throw.IfNull(name, "name"), Loosely | kinds);

    private static T Best<T>(List<T> found, string name) where T : MemberInfo =>
        found.Find(member => member.Access == Access.Public && member.Name == name)
            ?? found.Find(member => member.Access == Access.Public)
            ?? found.Find(member => member.Name == name)
            ?? found.Find(member => true);
}
