namespace System.Runtime;

/// <summary>
/// What arrays and enums need to know of types that are not known when compiling. No argument is null.
/// </summary>
internal static class TypeFacts
{
    /// <summary>In order of declaration.</summary>
    public static extern string[] EnumNames(Type type);

    /// <summary>In order of declaration, each widened by its own sign.</summary>
    public static extern long[] EnumValues(Type type);

    public static extern bool IsFlags(Type type);

    /// <summary>The size of a variable.</summary>
    public static extern int SizeOf(Type type);

    public static extern bool HasReferences(Type type);

    public static extern int RankOf(Array array);

    public static extern Array NewArray(Type element, int[] lengths);

    /// <summary>Reads a variable of any type as an object.</summary>
    public static extern object Box(Type type, ref byte data);

    /// <summary>
    /// Writes an object, which the caller has found to fit, to a variable. Null is the default value.
    /// </summary>
    public static extern void Unbox(Type type, object value, ref byte destination);
}
