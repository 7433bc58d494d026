using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Text.Json.Serialization;

/// <summary>The converters that make sequences into arrays, and dictionaries into objects.</summary>
internal static class CollectionConverters
{
    public static JsonConverter For(Type type)
    {
        Type[] Arguments(Type definition) => type.GetInterfaces().Prepend(type)
            .FirstOrDefault(each => each.IsGenericType && each.GetGenericTypeDefinition() == definition)
            ?.GetGenericArguments();

        Type[] items = Arguments(typeof(IEnumerable<>)) ?? [typeof(object)];
        return (Arguments(typeof(IDictionary<,>)) ?? Arguments(typeof(IReadOnlyDictionary<,>))) is { } pair
            ? ConverterChoice.Generic(typeof(MapMaker<,,>), [type, .. pair])
            : ConverterChoice.Generic(typeof(SequenceMaker<,>), [type, .. items]);
    }

    private static TCollection ReadMap<TCollection, TKey, TValue>(JsonElement element, JsonSerializerOptions options)
    {
        var pairs = new Dictionary<TKey, TValue>();
        foreach (JsonProperty property in element.EnumerateObject())
        {
            pairs[property.Key.Deserialize<TKey>(options)] = property.Value.Deserialize<TValue>(options);
        }

        return pairs is TCollection fits
            ? fits
            : Collect<TCollection, KeyValuePair<TKey, TValue>, Dictionary<TKey, TValue>>([.. pairs]);
    }

    /// <summary>
    /// Puts items in a collection. <typeparamref name="TOther"/> serves an interface that a list does not.
    /// </summary>
    private static TCollection Collect<TCollection, T, TOther>(List<T> items)
    {
        Type type = typeof(TCollection);
        if (items is TCollection || type.IsArray)
        {
            return (TCollection)(type.IsArray ? items.ToArray() : (object)items);
        }

        MethodInfo immutable = type.GetCustomAttribute<CollectionBuilderAttribute>()?.BuilderType.GetMethods()
            .FirstOrDefault(method => method.Name == "CreateRange" && method.GetParameters().Length == 1);
        if (immutable != null)
        {
            return (TCollection)immutable.MakeGenericMethod(type.GetGenericArguments()).Invoke(null, [items]);
        }

        type = type.IsAssignableFrom(typeof(TOther)) ? typeof(TOther) : type;
        if (type.IsAssignableTo(typeof(ICollection<T>)) && type.GetConstructor(Type.EmptyTypes) is { } empty)
        {
            var collection = (ICollection<T>)empty.Invoke(null);
            items.ForEach(collection.Add);
            return (TCollection)collection;
        }

        return (TCollection)(type.GetConstructor([typeof(IEnumerable<T>)])?.Invoke([items])
            ?? throw new NotSupportedException($"The collection type '{type}' cannot be made and filled."));
    }

    private struct SequenceMaker<TCollection, T> : ConverterChoice.IMaker where TCollection : IEnumerable
    {
        public JsonConverter Make() => new ElementConverter<TCollection>(Read, Write);

        private static TCollection Read(JsonElement element, JsonSerializerOptions options) =>
            Collect<TCollection, T, HashSet<T>>(
                [.. element.EnumerateArray().Select(item => item.Deserialize<T>(options))]);

        private static void Write(Utf8JsonWriter writer, TCollection items, JsonSerializerOptions options)
        {
            JsonConverter converter = options.GetConverter(typeof(T));
            writer.WriteStartArray();
            foreach (object item in items)
            {
                converter.WriteValue(writer, item, options);
            }

            writer.WriteEndArray();
        }
    }

    private struct MapMaker<TCollection, TKey, TValue> : ConverterChoice.IMaker
        where TCollection : IEnumerable<KeyValuePair<TKey, TValue>>
    {
        public JsonConverter Make() => new ElementConverter<TCollection>(ReadMap<TCollection, TKey, TValue>, Write);

        private static void Write(Utf8JsonWriter writer, TCollection pairs, JsonSerializerOptions options)
        {
            JsonConverter converter = options.GetConverter(typeof(TValue));
            writer.WriteStartObject();
            foreach (var (key, value) in pairs)
            {
                string name = key is string or Enum
                    ? key.ToString()
                    : JsonSerializer.SerializeToElement(key).ToString();
                writer.WritePropertyName(options.DictionaryKeyPolicy?.ConvertName(name) ?? name);
                converter.WriteValue(writer, value, options);
            }

            writer.WriteEndObject();
        }
    }
}
