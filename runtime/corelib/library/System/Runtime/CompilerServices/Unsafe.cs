namespace System.Runtime.CompilerServices;

/// <summary>The members of .NET's class of this name that cannot break memory safety.</summary>
public static class Unsafe
{
    public static int SizeOf<T>() where T : allows ref struct => Intrinsic.SizeOf<T>();

    public static bool AreSame<T>(ref readonly T left, ref readonly T right) => Intrinsic.AreSame(in left, in right);

    /// <summary>A reference that stands for none. It has a target, so using it by mistake is harmless.</summary>
    public static ref T NullRef<T>() => ref Nowhere<T>.Target;

    public static bool IsNullRef<T>(ref readonly T source) =>
        Intrinsic.IsNullRef(in source) || AreSame(in source, in NullRef<T>());

    public static void SkipInit<T>(out T value) => value = default;

    /// <summary>Unlike .NET's, this checks the cast.</summary>
    public static T As<T>(object o) where T : class => (T)o;

    public static ref TTo As<TFrom, TTo>(ref TFrom source)
    {
        RequireView<TFrom, TTo>(Intrinsic.SizeOf<TTo>() <= Intrinsic.SizeOf<TFrom>());
        return ref Intrinsic.AsRef<TFrom, TTo>(ref source);
    }

    public static TTo BitCast<TFrom, TTo>(TFrom source)
    {
        RequireView<TFrom, TTo>(Intrinsic.SizeOf<TTo>() == Intrinsic.SizeOf<TFrom>());
        return Intrinsic.AsRef<TFrom, TTo>(ref source);
    }

    private static void RequireView<TFrom, TTo>(bool fits)
    {
        if (typeof(TFrom) != typeof(TTo)
            && (!fits || Intrinsic.HasReferences<TFrom>() || Intrinsic.HasReferences<TTo>()))
        {
            throw new NotSupportedException("Only plain data can be viewed as other plain data, of no greater size.");
        }
    }

    private static class Nowhere<T>
    {
        public static T Target;
    }
}
