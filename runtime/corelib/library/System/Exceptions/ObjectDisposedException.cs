namespace System;

/// <summary>An object was used after it was disposed.</summary>
public class ObjectDisposedException : InvalidOperationException
{
    private const string DefaultMessage = "Cannot access a disposed object.";

    public ObjectDisposedException(string objectName) : this(objectName, DefaultMessage)
    {
    }

    public ObjectDisposedException(string objectName, string message) : base(message ?? DefaultMessage)
    {
        ObjectName = objectName ?? "";
    }

    public ObjectDisposedException(string message, Exception innerException) : base(
        message ?? DefaultMessage, innerException)
    {
    }

    public string ObjectName { get; } = "";

    public override string Message =>
        ObjectName == "" ? base.Message : base.Message + "\nObject name: '" + ObjectName + "'.";

    public static void ThrowIf(bool condition, object instance)
    {
        if (condition)
        {
            throw new ObjectDisposedException(instance?.GetType().FullName);
        }
    }

    public static void ThrowIf(bool condition, Type type)
    {
        if (condition)
        {
            throw new ObjectDisposedException(type?.FullName);
        }
    }
}
