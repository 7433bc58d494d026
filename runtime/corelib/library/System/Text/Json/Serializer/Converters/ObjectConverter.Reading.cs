using System.Collections.Generic;

namespace System.Text.Json.Serialization;

// Making an object. The value of each member is found first, since the constructor may need any of them.
internal sealed partial class ObjectConverter
{
    private object ReadMembers(JsonElement element, string tagName)
    {
        JsonElement[] found = FindMembers(element, tagName);
        for (int i = 0; i < members.Length; i++)
        {
            if (members[i].IsRequired && found[i].Document == null)
            {
                throw Missing(element, members[i]);
            }
        }

        object instance = Construct(element, found);
        (instance as IJsonOnDeserializing)?.OnDeserializing();
        for (int i = 0; i < members.Length; i++)
        {
            if (found[i].Document != null)
            {
                members[i].Set?.Invoke(instance, members[i].Read(found[i]));
            }
        }

        (instance as IJsonOnDeserialized)?.OnDeserialized();
        return instance;
    }

    private JsonElement[] FindMembers(JsonElement element, string tagName)
    {
        var found = new JsonElement[members.Length];
        Dictionary<string, JsonElement> extra = null;
        int index = -1;
        foreach (JsonProperty property in element.EnumerateObject())
        {
            // Properties mostly come in the order of the members, which spares making and hashing their names.
            bool isNext = ++index < byName.Count && property.NameEquals(members[index].Name);
            if (isNext || byName.TryGetValue(property.Name, out index))
            {
                found[index] = property.Value;
            }
            else if (members is [.., { IsOverflow: true }] && property.Name != tagName)
            {
                (extra ??= [])[property.Name] = property.Value;
            }
            else if (refusesUnmapped && property.Name != tagName)
            {
                throw new JsonException(
                    $"The JSON property '{property.Name}' could not be mapped to any .NET member contained in type "
                    + $"'{type}'.");
            }
        }

        if (extra != null)
        {
            found[^1] = JsonSerializer.SerializeToElement(extra);
        }

        return found;
    }

    /// <summary>Makes an instance, and takes the values that its constructor needs out of those found.</summary>
    private object Construct(JsonElement element, JsonElement[] found)
    {
        if (constructor == null)
        {
            return type.IsValueType ? Activator.CreateInstance(type) : throw new NotSupportedException(
                $"Type '{type}' needs a parameterless constructor, a single one, or one marked [JsonConstructor].");
        }

        object[] arguments = parameters.Length == 0 ? null : new object[parameters.Length];
        foreach (var (parameter, index) in parameters)
        {
            JsonElement value = index >= 0 ? found[index] : throw new InvalidOperationException(
                $"The constructor parameter '{parameter.Name}' of type '{type}' matches no property or field.");
            arguments[parameter.Position] = value.Document != null ? members[index].Read(value)
                : parameter.HasDefaultValue ? parameter.DefaultValue
                : needsArguments ? throw Missing(element, members[index])
                : null;
            found[index] = default;
        }

        return constructor.Invoke(Reflection.BindingFlags.DoNotWrapExceptions, null, arguments, null);
    }

    private JsonException Missing(JsonElement element, JsonMember member) => Mismatch(
        element, $"JSON deserialization for type '{type}' was missing the required property '{member.Name}'.");
}
