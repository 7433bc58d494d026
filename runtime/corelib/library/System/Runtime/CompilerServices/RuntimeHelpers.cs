namespace System.Runtime.CompilerServices;

/// <summary>Services of the runtime that compilers and libraries use.</summary>
public static class RuntimeHelpers
{
    private const int SufficientStack = 128 * 1024;

    public static extern int GetHashCode(object o);

    public static new bool Equals(object o1, object o2) => o1 == o2 || (o1 is ValueType && o1.Equals(o2));

    public static object GetObjectValue(object obj) => obj is ValueType ? Clone(obj) : obj;

    public static bool IsReferenceOrContainsReferences<T>() where T : allows ref struct => Intrinsic.HasReferences<T>();

    public static T[] GetSubArray<T>(T[] array, Range range)
    {
        var (offset, length) = range.GetOffsetAndLength(Throw.IfNull(array, "array").Length);
        var part = Intrinsic.TypeIdOf(array) == Intrinsic.TypeId<T[]>()
            ? new T[length]
            : (T[])TypeFacts.NewArray(array.GetType().GetElementType(), new[] { length });
        Array.Copy(array, offset, part, 0, length);
        return part;
    }

    public static object GetUninitializedObject(Type type) => NewUninitialized(Throw.IfNull(type, "type"));

    public static void RunClassConstructor(RuntimeTypeHandle type) => Initialize(Throw.IfNull(type.Type, "type"));

    public static bool TryEnsureSufficientExecutionStack() => RemainingStack() >= SufficientStack;

    public static void EnsureSufficientExecutionStack()
    {
        if (!TryEnsureSufficientExecutionStack())
        {
            throw new InsufficientExecutionStackException();
        }
    }

    internal static string Stringify(object value) => value.ToString();

    /// <summary>A shallow copy of an object that is not null.</summary>
    internal static extern object Clone(object value);

    internal static extern string Intern(string text, bool add);

    internal static extern string CurrentTrace();

    private static extern object NewUninitialized(Type type);

    private static extern void Initialize(Type type);

    private static extern nint RemainingStack();
}
