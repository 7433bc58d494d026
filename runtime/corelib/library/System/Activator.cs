using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>Makes instances of types that are not known when compiling.</summary>
public static class Activator
{
    private const BindingFlags Usual = BindingFlags.Instance | BindingFlags.Public;

    public static T CreateInstance<T>() where T : allows ref struct
    {
        try
        {
            return Intrinsic.New<T>();
        }
        catch (Exception exception) when (exception is not MissingMethodException)
        {
            throw new TargetInvocationException(exception);
        }
    }

    public static object CreateInstance(Type type) =>
        type?.defaultConstructor is { } constructor ? constructor.Invoke(null, null) : CreateInstance(type, false);

    public static object CreateInstance(Type type, bool nonPublic) =>
        CreateInstance(type, nonPublic ? Usual | BindingFlags.NonPublic : Usual, null, null, null);

    public static object CreateInstance(Type type, params object[] args) =>
        CreateInstance(type, Usual, null, args, null);

    public static object CreateInstance(
        Type type, BindingFlags bindingAttr, Binder binder, object[] args, Globalization.CultureInfo culture)
    {
        if (Throw.IfNull(type, "type").ContainsGenericParameters)
        {
            Throw.Argument($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
        }

        args ??= new object[0];
        var flags = (bindingAttr & (BindingFlags.Public | BindingFlags.NonPublic)) == 0 ? Usual : bindingAttr;
        var constructor = type.IsAbstract ? null : Overloads.ForValues(type.GetConstructors(flags), ref args);
        if (constructor != null)
        {
            if (constructor.IsPublic && args.Length == 0)
            {
                type.defaultConstructor = constructor;
            }

            return constructor.Invoke(bindingAttr, binder, args, culture);
        }

        if (type.IsValueType && args.Length == 0)
        {
            return Nullable.GetUnderlyingType(type) == null ? RuntimeHelpers.GetUninitializedObject(type) : null;
        }

        throw new MissingMethodException(args.Length > 0
            ? $"Constructor on type '{type}' not found."
            : $"Cannot dynamically create an instance of type '{type}'. Reason: {WhyNot(type)}");
    }

    private static string WhyNot(Type type) =>
        type.IsInterface ? "Cannot create an instance of an interface."
        : type.IsAbstract ? "Cannot create an abstract class."
        : "No parameterless constructor defined.";
}
