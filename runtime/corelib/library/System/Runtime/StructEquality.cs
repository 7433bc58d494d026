namespace System.Runtime;

/// <summary>
/// Compares and hashes boxed structs. The virtual machine writes the extern methods from their fields.
/// </summary>
internal static class StructEquality
{
    public static extern bool FieldsEqual<T>(object left, object right);

    public static extern int HashFields<T>(object value);

    public static bool Equal<T>(T left, T right) => left == null ? right == null : left.Equals(right);

    public static int Mix<T>(int hash, T field) =>
        unchecked(hash * 1000003 + (field == null ? 0 : field.GetHashCode()));
}
