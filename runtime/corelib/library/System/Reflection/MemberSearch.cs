using System.Collections.Generic;

namespace System.Reflection;

/// <summary>Lists the members of a type that match a name and <see cref="BindingFlags"/>.</summary>
internal static class MemberSearch
{
    private const BindingFlags AnyInstance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>The type's own members come first, then those of each base class.</summary>
    public static List<T> Find<T>(Type type, string name, BindingFlags flags) where T : MemberInfo
    {
        var found = new List<T>();
        foreach (T member in All<T>(type, flags))
        {
            if (IsNamed(member, name, flags))
            {
                found.Add(member);
            }
        }

        return found;
    }

    /// <summary>Every member of a kind, in an array that the type keeps, and the caller must not change.</summary>
    public static T[] All<T>(Type type, BindingFlags flags) where T : MemberInfo
    {
        flags &= AnyInstance | BindingFlags.Static | BindingFlags.DeclaredOnly | BindingFlags.FlattenHierarchy;
        for (Listing known = type?.listings; known != null; known = known.Next)
        {
            if (known.Flags == flags && known.Members.GetType() == typeof(T[]))
            {
                return (T[])known.Members;
            }
        }

        T[] members = Collect<T>(type, flags).ToArray();
        type?.listings = new Listing(flags, members, type.listings);
        return members;
    }

    /// <summary>The instance members of the base classes that have a member's name.</summary>
    public static List<T> Inherited<T>(T member) where T : MemberInfo =>
        Find<T>(member.DeclaringType.BaseType, member.Name, AnyInstance);

    /// <summary>The one member that a name means. Of several with one signature, that is the most derived.</summary>
    public static T Single<T>(List<T> found) where T : MemberInfo
    {
        for (int i = 1; i < found.Count; i++)
        {
            if (found[i].DeclaringType == found[0].DeclaringType || !HaveSameParameters(found[i], found[0]))
            {
                throw Ambiguous(found[0]);
            }
        }

        return found.Count == 0 ? null : found[0];
    }

    public static AmbiguousMatchException Ambiguous(MemberInfo member) =>
        new($"Ambiguous match found for '{member.DeclaringType} {member}'.");

    public static bool AreSame(Type[] left, Type[] right)
    {
        bool same = left.Length == right.Length;
        for (int i = 0; same && i < left.Length; i++)
        {
            same = left[i] == right[i];
        }

        return same;
    }

    public static Type[] ParameterTypes(MemberInfo member) =>
        Array.ConvertAll(member.Signature, parameter => parameter.ParameterType);

    private static List<T> Collect<T>(Type type, BindingFlags flags) where T : MemberInfo
    {
        var found = new List<T>();
        for (var owner = type; owner != null; owner = (flags & BindingFlags.DeclaredOnly) != 0 ? null : owner.BaseType)
        {
            int derived = found.Count;
            foreach (var info in owner.OwnMembers)
            {
                if (info is T member && Matches(info, flags, owner != type) && !IsReplaced(member, found, derived))
                {
                    found.Add(member);
                }
            }
        }

        return found;
    }

    private static bool HaveSameParameters(MemberInfo left, MemberInfo right) =>
        AreSame(ParameterTypes(left), ParameterTypes(right));

    private static bool IsNamed(MemberInfo info, string name, BindingFlags flags) =>
        info.Name == name
            || ((flags & BindingFlags.IgnoreCase) != 0 && info.Name.Equals(name, StringComparison.OrdinalIgnoreCase));

    private static bool Matches(MemberInfo info, BindingFlags flags, bool isInherited)
    {
        if ((flags & (info.Access == Access.Public ? BindingFlags.Public : BindingFlags.NonPublic)) == 0)
        {
            return false;
        }

        if (info is Type)
        {
            return !isInherited;
        }

        bool isStatic = info.member.Has(MemberTraits.Static);
        bool isPassedOn = info.Access != Access.Private && info is not ConstructorInfo
            && (!isStatic || (flags & BindingFlags.FlattenHierarchy) != 0);
        return (flags & (isStatic ? BindingFlags.Static : BindingFlags.Instance)) != 0 && (!isInherited || isPassedOn);
    }

    /// <summary>
    /// Whether one of the first members found overrides this method, or hides this property or event.
    /// </summary>
    private static bool IsReplaced<T>(T inherited, List<T> found, int derived) where T : MemberInfo
    {
        for (int i = 0; i < derived; i++)
        {
            MemberInfo other = found[i];
            if (other.Name == inherited.Name && other.MemberType == inherited.MemberType && Replaces(other, inherited))
            {
                return true;
            }
        }

        return false;
    }

    private static bool Replaces(MemberInfo derived, MemberInfo inherited) => derived switch
    {
        MethodInfo method => method.Slot == ((MethodInfo)inherited).Slot,
        PropertyInfo property =>
            property.PropertyType == ((PropertyInfo)inherited).PropertyType && HaveSameParameters(derived, inherited),
        _ => derived is EventInfo,
    };

    /// <summary>The result of one search of a type, and those before it.</summary>
    public sealed class Listing(BindingFlags flags, object members, Listing next)
    {
        public readonly BindingFlags Flags = flags;
        public readonly object Members = members;
        public readonly Listing Next = next;
    }
}
