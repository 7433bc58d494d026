namespace System.Reflection;

/// <summary>What an <see cref="Invoker"/> calls to check and convert what it is given.</summary>
internal static class Arguments
{
    public static object Receiver<T>(object target) =>
        target is T ? target : throw WrongTarget(target, typeof(T), false);

    public static object Holder<T>(object target) => target is T ? target : throw WrongTarget(target, typeof(T), true);

    public static void Count(object[] arguments, int count)
    {
        if ((arguments == null ? 0 : arguments.Length) != count)
        {
            throw new TargetParameterCountException();
        }
    }

    public static T Take<T>(object value) =>
        value is T exact ? exact : value == null ? default : (T)Widen(value, typeof(T));

    public static void Wrap(Exception exception) => throw new TargetInvocationException(exception);

    public static decimal Decimal(int low, int middle, int high, bool isNegative, byte scale) =>
        new decimal(low, middle, high, isNegative, scale);

    /// <summary>Whether a primitive or enum converts to another with no loss of magnitude.</summary>
    public static bool Widens(Type from, Type to)
    {
        if (!(from.IsPrimitive || from.IsEnum) || !(to.IsPrimitive || to.IsEnum))
        {
            return false;
        }

        TypeCode source = Type.GetTypeCode(from), target = Type.GetTypeCode(to);
        if (source is TypeCode.Object or TypeCode.Boolean || target is TypeCode.Object or TypeCode.Boolean)
        {
            return false;
        }

        if (target == TypeCode.Char || source == TypeCode.Char)
        {
            return source is TypeCode.Byte or TypeCode.UInt16 || target >= TypeCode.UInt16;
        }

        // From SByte to UInt64 the codes go by size, the signed one first; Single and Double follow.
        int wide = target - TypeCode.SByte, narrow = source - TypeCode.SByte;
        return source == target
            || (wide > narrow && (target >= TypeCode.Single || (wide / 2 > narrow / 2 && wide % 2 <= narrow % 2)));
    }

    private static object Widen(object value, Type type)
    {
        if (!Widens(value.GetType(), type))
        {
            Throw.Argument($"Object of type '{value.GetType()}' cannot be converted to type '{type}'.");
        }

        return type.IsEnum ? Enum.ToObject(type, value) : Convert.ChangeType(value is char c ? (ushort)c : value, type);
    }

    private static Exception WrongTarget(object target, Type owner, bool isField) =>
        target == null ? new TargetException($"Non-static {(isField ? "field" : "method")} requires a target.")
        : isField ? new ArgumentException(
            $"The field is defined on type '{owner}', but the target is of type '{target.GetType()}'.")
        : new TargetException($"Object type {owner} does not match target type {target.GetType()}.");
}
