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

    /// <summary>
    /// Puts items in a collection. <typeparamref name="TOther"/> serves an interface that a list does not.
    /// </summary>
    private static TCollection Collect<TCollection, T, TOther>(List<T> items)
    {
        Type type = typeof(TCollection);
        if (type.IsArray)
        {
            return (TCollection)(object)items.ToArray();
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
        public JsonConverter Make()
        {
            // Found late, since a type may contain itself.
            JsonConverter converter = null;
            return new ElementConverter<TCollection>(Read, Write);

            TCollection Read(JsonElement element, JsonSerializerOptions options)
            {
                converter ??= options.GetConverter(typeof(T));
                var items = new List<T>(element.GetArrayLength());
                foreach (JsonElement item in element.EnumerateArray())
                {
                    items.Add((T)converter.ReadValue(item, typeof(T), options));
                }

                return items is TCollection fits ? fits : Collect<TCollection, T, HashSet<T>>(items);
            }

            void Write(Utf8JsonWriter writer, TCollection items, JsonSerializerOptions options)
            {
                converter ??= options.GetConverter(typeof(T));
                writer.WriteStartArray();
                foreach (object item in items)
                {
                    converter.WriteValue(writer, item, options);
                }

                writer.WriteEndArray();
            }
        }
    }

    private struct MapMaker<TCollection, TKey, TValue> : ConverterChoice.IMaker
        where TCollection : IEnumerable<KeyValuePair<TKey, TValue>>
    {
        public JsonConverter Make()
        {
            JsonConverter<TKey> keys = null;
            JsonConverter values = null;
            return new ElementConverter<TCollection>(Read, Write);

            TCollection Read(JsonElement element, JsonSerializerOptions options)
            {
                Prepare(options);
                var pairs = new Dictionary<TKey, TValue>(element.GetPropertyCount());
                foreach (JsonProperty property in element.EnumerateObject())
                {
                    var reader = new Utf8JsonReader(property.Key);
                    TKey key = keys.ReadAsPropertyName(ref reader, typeof(TKey), options);
                    pairs[key] = (TValue)values.ReadValue(property.Value, typeof(TValue), options);
                }

                return pairs is TCollection fits
                    ? fits
                    : Collect<TCollection, KeyValuePair<TKey, TValue>, Dictionary<TKey, TValue>>([.. pairs]);
            }

            void Write(Utf8JsonWriter writer, TCollection pairs, JsonSerializerOptions options)
            {
                Prepare(options);
                writer.WriteStartObject();
                foreach (var (key, value) in pairs)
                {
                    keys.WriteAsPropertyName(writer, key, options);
                    values.WriteValue(writer, value, options);
                }

                writer.WriteEndObject();
            }

            // Where a key's converter is not one for its very type, any that is has the usual way with names.
            void Prepare(JsonSerializerOptions options)
            {
                keys ??= options.GetConverter(typeof(TKey)) as JsonConverter<TKey>
                    ?? new ElementConverter<TKey>(null, null);
                values ??= options.GetConverter(typeof(TValue));
            }
        }
    }
}
