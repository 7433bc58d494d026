namespace System.Reflection;

/// <summary>Some types of an assembly could not be loaded.</summary>
public sealed class ReflectionTypeLoadException : SystemException
{
    public ReflectionTypeLoadException(Type[] classes, Exception[] exceptions)
    {
        Types = classes;
        LoaderExceptions = exceptions;
    }

    public Type[] Types { get; }

    public Exception[] LoaderExceptions { get; }
}
