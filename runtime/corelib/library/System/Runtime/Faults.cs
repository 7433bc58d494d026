namespace System.Runtime;

/// <summary>
/// Throws for the checks that compiled code makes, and for what cannot be loaded. Stack traces leave these frames out.
/// </summary>
internal static class Faults
{
    public static void NullReference() => throw new NullReferenceException();

    public static void IndexOutOfRange() => throw new IndexOutOfRangeException();

    public static void DivideByZero() => throw new DivideByZeroException();

    public static void Overflow() => throw new OverflowException();

    public static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();

    public static void NullDelegateTarget() =>
        throw new ArgumentException("Delegate to an instance method cannot have null 'this'.");

    public static void InvalidCast(object value, Type type)
    {
        if (value == null)
        {
            throw new NullReferenceException();
        }

        throw new InvalidCastException(
            "Unable to cast object of type '" + value.GetType() + "' to type '" + type + "'.");
    }

    public static void InvalidProgram(string message) => throw new InvalidProgramException(message);

    public static void TypeLoad(string message) => throw new TypeLoadException(message);

    public static void EntryPointNotFound(string message) => throw new EntryPointNotFoundException(message);

    public static void DllNotFound(string message) => throw new DllNotFoundException(message);

    public static void MissingMethod(string message) => throw new MissingMethodException(message);

    public static void MissingField(string message) => throw new MissingFieldException(message);

    public static void BadImageFormat(string message) => throw new BadImageFormatException(message);

    public static void MemberAccess(string message) => throw new MemberAccessException(message);

    public static void NegativeLength(string message) => throw new OverflowException();

    public static void OutOfMemory(string message) => throw new OutOfMemoryException(message);

    public static void Argument(string message) => throw new ArgumentException(message);

    public static void InvalidOperation(string message) => throw new InvalidOperationException(message);

    public static void NotSupported(string message) => throw new NotSupportedException(message);

    public static void PlatformNotSupported(string message) => throw new PlatformNotSupportedException(message);
    public static void FieldAccess(string message) => throw new FieldAccessException(message);

    public static void InputOutput(string message) => throw new IO.IOException(message);

    public static void NotGranted(string message) => throw new UnauthorizedAccessException(message);

    public static void TypeInitialization(string type, Exception cause) =>
        throw new TypeInitializationException(type, cause);
}
