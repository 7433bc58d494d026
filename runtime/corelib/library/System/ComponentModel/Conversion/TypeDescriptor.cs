using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace System.ComponentModel;

/// <summary>Finds the converter of a type, from its attributes and from those that were added to it.</summary>
public static class TypeDescriptor
{
    private static readonly ConditionalWeakTable<Type, Attribute[]> added = new();

    public static void AddAttributes(Type type, params Attribute[] attributes)
    {
        lock (added)
        {
            added.AddOrUpdate(type, [.. attributes, .. AddedTo(type)]);
        }
    }

    public static IReadOnlyList<Attribute> GetAttributes(Type componentType) =>
        [.. AddedTo(componentType), .. componentType.GetCustomAttributes(true).Cast<Attribute>()];

    public static TypeConverter GetConverter(object component) => GetConverter(component.GetType());

    public static TypeConverter GetConverter(Type type)
    {
        Type named = GetAttributes(type).OfType<TypeConverterAttribute>().FirstOrDefault()?.ConverterType;
        if (named == null)
        {
            return TextConverter.For(type) ?? new TypeConverter();
        }

        return (TypeConverter)(named.GetConstructor([typeof(Type)])?.Invoke([type]) ?? Activator.CreateInstance(named));
    }

    private static Attribute[] AddedTo(Type type) => added.TryGetValue(type, out Attribute[] found) ? found : [];
}
