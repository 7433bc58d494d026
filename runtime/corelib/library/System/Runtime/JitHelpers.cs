namespace System.Runtime;

/// <summary>What compiled code calls for work that it does not do in line. Types are given by their ids.</summary>
internal static class JitHelpers
{
    /// <summary>Throws, with a new trace. Null throws <c>NullReferenceException</c>.</summary>
    public static extern void Throw(Exception exception);

    /// <summary>Throws, adding to the trace that the exception has.</summary>
    public static extern void Rethrow(Exception exception);

    /// <summary>Carries on unwinding after a <c>finally</c>.</summary>
    public static extern void Resume(Exception exception, long token);

    /// <summary>Throws or stops for the thread's pending failure.</summary>
    public static extern void RaisePending();

    /// <summary>Stops the script, in place of a method whose frame does not fit.</summary>
    public static extern void StackOverflow();

    /// <summary>Allocates an object that is large or has a finalizer.</summary>
    public static extern object NewObject(int type);

    /// <summary>Allocates a one-dimensional array or a string. A negative length throws <c>OverflowException</c>.</summary>
    public static extern object NewArray(int type, long length);

    /// <summary>Allocates an array of a higher rank, given a length for each dimension.</summary>
    public static extern object NewGrid(int type, ref long lengths);

    /// <summary>Makes the <c>Type</c> object of a descriptor that has none yet.</summary>
    public static extern Type TypeObject(int type);

    /// <summary>The <c>MethodBase</c> of the method with this entry cell.</summary>
    public static object MethodObject(nint cell) => Reflection.Member.MethodAt(cell);

    /// <summary>The <c>FieldInfo</c> of the field with this index in the module of its type.</summary>
    public static object FieldObject(int type, int index) => Reflection.Member.FieldAt(TypeObject(type), index);

    /// <summary>This thread's copy of a thread-static field.</summary>
    public static extern ref byte ThreadStatic(nint key);

    /// <summary>Whether objects of the first type can be cast to the second. It is a leaf.</summary>
    public static extern bool IsAssignable(int from, int to);

    /// <summary>Lets an enum and its underlying type unbox from each other's boxes; throws for any other.</summary>
    public static void CheckUnbox(object value, Type type)
    {
        Type actual = value.GetType();
        if ((actual.IsEnum ? actual.GetEnumUnderlyingType() : actual) != (type.IsEnum ? type.GetEnumUnderlyingType() : type))
        {
            Faults.InvalidCast(value, type);
        }
    }

    /// <summary>Copies bytes that hold no reference, or to the stack. The ranges may overlap. It is a leaf.</summary>
    public static extern void MoveBytes(ref byte to, ref byte from, nint bytes);

    /// <summary>
    /// Copies whole words, and dirties the cards of the target if it is in the heap. The ranges may overlap. It is a leaf.
    /// </summary>
    public static extern void MoveReferences(ref byte to, ref byte from, nint bytes);

    /// <summary>Zeroes bytes, by whole words where they are aligned. It is a leaf.</summary>
    public static extern void Clear(ref byte first, nint bytes);

    /// <summary>Zeroes bytes that hold no reference. It is a leaf.</summary>
    public static extern void ClearBytes(ref byte first, nint bytes);

    /// <summary>C#'s <c>%</c>. It is a leaf.</summary>
    public static extern double Remainder(double left, double right);
}
