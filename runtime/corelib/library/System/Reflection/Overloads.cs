using System.Collections.Generic;

namespace System.Reflection;

/// <summary>Chooses among methods, constructors or indexers by the types or values of arguments.</summary>
internal static class Overloads
{
    public static T ForTypes<T>(IList<T> candidates, Type[] types) where T : MemberInfo =>
        Best(candidates, Type.PrivateCopy(Throw.IfNull(types, "types")), false);

    /// <summary>If only a <c>params</c> form fits, the arguments are replaced by those of that form.</summary>
    public static T ForValues<T>(IList<T> candidates, ref object[] arguments) where T : MemberInfo
    {
        Type[] types = Array.ConvertAll(arguments, argument => argument?.GetType());
        if (Best(candidates, types, false) is { } plain)
        {
            return plain;
        }

        var expanded = Best(candidates, types, true);
        if (expanded is not null)
        {
            int last = expanded.Signature.Length - 1;
            var rest =
                Array.CreateInstance(expanded.Signature[last].ParameterType.GetElementType(), arguments.Length - last);
            for (int i = 0; i < rest.Length; i++)
            {
                rest.SetValue(arguments[last + i], i);
            }

            Array.Resize(ref arguments, last + 1);
            arguments[last] = rest;
        }

        return expanded;
    }

    /// <summary>A null type stands for a null argument.</summary>
    private static T Best<T>(IList<T> candidates, Type[] types, bool expand) where T : MemberInfo
    {
        Type[] Wanted(T candidate) =>
            expand ? Expanded(candidate, types.Length) : MemberSearch.ParameterTypes(candidate);
        var fitting =
            new List<T>(candidates).FindAll(candidate => Wanted(candidate) is { } wanted && AllPass(types, wanted));
        var best = fitting.Find(candidate => fitting.TrueForAll(other => AllPass(Wanted(candidate), Wanted(other))));
        return best is null && fitting.Count > 0 ? throw MemberSearch.Ambiguous(fitting[0]) : best;
    }

    private static Type[] Expanded(MemberInfo candidate, int count)
    {
        var parameters = candidate.Signature;
        int last = parameters.Length - 1;
        if (last < 0 || count < last || !parameters[last].IsParamArray)
        {
            return null;
        }

        var types = new Type[count];
        for (int i = 0; i < count; i++)
        {
            types[i] = i < last ? parameters[i].ParameterType : parameters[last].ParameterType.GetElementType();
        }

        return types;
    }

    private static bool AllPass(Type[] given, Type[] wanted)
    {
        bool pass = given.Length == wanted.Length;
        for (int i = 0; pass && i < given.Length; i++)
        {
            pass = given[i] == null || Passes(given[i], wanted[i]);
        }

        return pass;
    }

    private static bool Passes(Type given, Type wanted) =>
        wanted.IsAssignableFrom(given)
        || (wanted.IsByRef && !given.IsByRef && wanted.GetElementType().IsAssignableFrom(given))
        || (wanted.IsPrimitive && Arguments.Widens(given, wanted));
}
