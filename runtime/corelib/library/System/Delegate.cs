using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>A method and the target to call it on, or a list of such.</summary>
public abstract class Delegate : ICloneable
{
    // Compiled code knows the places of these three, and sets them.
    private readonly object target;
    private readonly nint entry;
    private readonly object keeper;

    internal Delegate()
    {
    }

    public object Target => target is InvocationList list ? list.Last.target : target;

    public MethodInfo Method => (MethodInfo)Member.MethodAt(target is InvocationList list ? list.Last.entry : entry);

    public bool HasSingleTarget => target is not InvocationList;

    public static bool operator ==(Delegate d1, Delegate d2) => d1 is null ? d2 is null : d1.Equals(d2);

    public static bool operator !=(Delegate d1, Delegate d2) => !(d1 == d2);

    public static Delegate Combine(Delegate a, Delegate b) => a is null ? b : b is null ? a : a.Append(b);

    public static Delegate Combine(params Delegate[] delegates)
    {
        Delegate all = null;
        for (int i = 0; delegates != null && i < delegates.Length; i++)
        {
            all = Combine(all, delegates[i]);
        }

        return all;
    }

    public static Delegate Combine(ReadOnlySpan<Delegate> delegates) => Combine(delegates.ToArray());

    public static Delegate Remove(Delegate source, Delegate value) =>
        source is null || value is null ? source : source.WithoutLast(value);

    public static Delegate RemoveAll(Delegate source, Delegate value)
    {
        Delegate before;
        do
        {
            before = source;
            source = Remove(source, value);
        }
        while ((object)source != before);
        return source;
    }

    public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, null, method, true);

    public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
        CreateDelegate(type, null, method, throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
        CreateDelegate(type, firstArgument, method, true);

    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method, bool throwOnBindFailure)
    {
        var bound = Throw.IfNull(method, "method").Bind(Throw.IfNull(type, "type"), firstArgument);
        return bound is null && throwOnBindFailure ? throw CannotBind() : bound;
    }

    public static Delegate CreateDelegate(Type type, object target, string method) =>
        BindByName(type, Throw.IfNull(target, "target").GetType(), target, method, BindingFlags.Instance);

    public static Delegate CreateDelegate(Type type, Type target, string method) =>
        BindByName(type, Throw.IfNull(target, "target"), null, method, BindingFlags.Static);

    public Delegate[] GetInvocationList() => (Delegate[])RuntimeHelpers.Clone(Items());

    public object DynamicInvoke(params object[] args) => GetType().GetMethod("Invoke").Invoke(this, args);

    public virtual object Clone() => RuntimeHelpers.Clone(this);

    public override bool Equals(object obj)
    {
        if (obj is not Delegate other || Intrinsic.TypeIdOf(other) != Intrinsic.TypeIdOf(this) || entry != other.entry)
        {
            return false;
        }

        if (target is not InvocationList list)
        {
            return target == other.target;
        }

        Delegate[] mine = list.Items(), theirs = other.Items();
        return mine.Length == theirs.Length && HoldsAt(mine, 0, theirs);
    }

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Target) ^ (int)(entry >> 4);

    private Delegate[] Items() => target is InvocationList list ? list.Items() : new[] { this };

    private Delegate Append(Delegate other)
    {
        RequireSameType(other);
        return NewMulticast(GetType(), new InvocationList(Joined(Items(), other.Items())));
    }

    private Delegate WithoutLast(Delegate other)
    {
        RequireSameType(other);
        Delegate[] items = Items(), run = other.Items();
        int start = items.Length - run.Length;
        while (start >= 0 && !HoldsAt(items, start, run))
        {
            start--;
        }

        if (start < 0)
        {
            return this;
        }

        Delegate[] rest = Joined(items.AsSpan(0, start), items.AsSpan(start + run.Length));
        return rest.Length == 0 ? null : rest.Length == 1 ? rest[0] : NewMulticast(GetType(), new InvocationList(rest));
    }

    private void RequireSameType(Delegate other)
    {
        if (Intrinsic.TypeIdOf(other) != Intrinsic.TypeIdOf(this))
        {
            Throw.Argument("Delegates must be of the same type.");
        }
    }

    private static Delegate[] Joined(ReadOnlySpan<Delegate> first, ReadOnlySpan<Delegate> second)
    {
        var all = new Delegate[first.Length + second.Length];
        first.CopyTo(all);
        second.CopyTo(all.AsSpan(first.Length));
        return all;
    }

    private static bool HoldsAt(Delegate[] items, int start, Delegate[] run)
    {
        for (int i = 0; i < run.Length; i++)
        {
            if (items[start + i].target != run[i].target || items[start + i].entry != run[i].entry)
            {
                return false;
            }
        }

        return true;
    }

    private static Delegate BindByName(Type type, Type owner, object target, string name, BindingFlags kind)
    {
        var everywhere = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;
        foreach (var method in MemberSearch.Find<MethodInfo>(owner, Throw.IfNull(name, "method"), kind | everywhere))
        {
            if (!method.ContainsGenericParameters && method.Bind(Throw.IfNull(type, "type"), target) is { } bound)
            {
                return bound;
            }
        }

        throw CannotBind();
    }

    private static ArgumentException CannotBind() =>
        new("Cannot bind to the target method because its signature is not compatible with that of the delegate type.");

    private static extern Delegate NewMulticast(Type type, InvocationList list);
}
