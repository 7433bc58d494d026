using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace System.Text.Json.Serialization;

/// <summary>Makes the members of a class or struct into the properties of an object.</summary>
internal sealed class ObjectConverter : JsonConverter
{
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Type type;
    private readonly JsonMember[] members;
    private readonly Dictionary<string, int> byName;
    private readonly JsonDerivedTypeAttribute[] derivedTypes;
    private readonly string discriminator;
    private readonly ConstructorInfo constructor;

    // Each parameter of the constructor, with the index of the member that it is named after, or -1.
    private readonly (ParameterInfo Info, int Member)[] parameters;

    public ObjectConverter(Type type, JsonSerializerOptions options)
    {
        this.type = type;
        members = Lineage(type)
            .SelectMany(each => each.GetProperties(Declared).Concat<MemberInfo>(each.GetFields(Declared)))
            .DistinctBy(info => info.Name)
            .Select(info => JsonMember.Of(info, options))
            .OfType<JsonMember>()
            .OrderBy(member => member.IsOverflow ? int.MaxValue : member.Order)
            .ToArray();
        byName = members.Index().Where(each => !each.Item.IsOverflow).ToDictionary(
            each => each.Item.Name, each => each.Index,
            options.PropertyNameCaseInsensitive ? StringComparer.OrdinalIgnoreCase : null);
        derivedTypes = type.GetCustomAttributes<JsonDerivedTypeAttribute>(inherit: false).ToArray();
        discriminator = type.GetCustomAttribute<JsonPolymorphicAttribute>()?.TypeDiscriminatorPropertyName ?? "$type";
        constructor = ChooseConstructor(type);
        parameters = Array.ConvertAll(constructor?.GetParameters() ?? [], parameter => (parameter, Array.FindIndex(
            members, member => member.Info.Name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase))));
    }

    public override bool CanConvert(Type typeToConvert) => typeToConvert == type;

    internal override void WriteCore(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
    {
        writer.WriteStartObject();
        JsonDerivedTypeAttribute derived = Array.Find(derivedTypes, each => each.DerivedType == value.GetType());
        if (derived?.TypeDiscriminator is { } tag)
        {
            writer.WritePropertyName(discriminator);
            JsonSerializer.Serialize(writer, tag);
        }

        foreach (JsonMember member in Actual(derived, options).members)
        {
            member.Write(writer, value);
        }

        writer.WriteEndObject();
    }

    internal override object ReadCore(JsonElement element, Type type, JsonSerializerOptions options)
    {
        JsonDerivedTypeAttribute derived = null;
        if (derivedTypes.Length > 0 && element.TryGetProperty(discriminator, out JsonElement tag))
        {
            derived = Array.Find(derivedTypes, each => each.TypeDiscriminator?.ToString() == tag.ToString())
                ?? throw Mismatch(tag, $"Read unrecognized type discriminator id '{tag}'.");
        }

        return Actual(derived, options).ReadMembers(element, options);
    }

    private static IEnumerable<Type> Lineage(Type type) =>
        type == null ? [] : type.IsInterface ? [type, .. type.GetInterfaces()] : [type, .. Lineage(type.BaseType)];

    private static ConstructorInfo ChooseConstructor(Type type)
    {
        // A struct starts from its default value, unless it is a pair, whose members cannot be set.
        bool needsOne = !type.IsValueType
            || (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(KeyValuePair<,>));
        ConstructorInfo[] all = type.IsAbstract ? [] : type.GetConstructors(Declared);
        return all.FirstOrDefault(each => each.IsDefined(typeof(JsonConstructorAttribute)))
            ?? all.FirstOrDefault(each => each.IsPublic && each.GetParameters().Length == 0)
            ?? (needsOne && Array.FindAll(all, each => each.IsPublic) is [var only] ? only : null);
    }

    private ObjectConverter Actual(JsonDerivedTypeAttribute derived, JsonSerializerOptions options) =>
        derived == null ? this : (ObjectConverter)options.GetConverter(derived.DerivedType);

    private object ReadMembers(JsonElement element, JsonSerializerOptions options)
    {
        var found = new JsonElement?[members.Length];
        int overflow = Array.FindIndex(members, member => member.IsOverflow);
        var extra = overflow < 0 ? null : new Dictionary<string, JsonElement>();
        foreach (JsonProperty property in element.EnumerateObject())
        {
            if (byName.TryGetValue(property.Name, out int index))
            {
                found[index] = property.Value;
            }
            else
            {
                extra?[property.Name] = property.Value;
            }
        }

        if (extra?.Count > 0)
        {
            found[overflow] = JsonSerializer.SerializeToElement(extra);
        }

        if (members.Where((member, i) => member.IsRequired && found[i] == null).FirstOrDefault() is { } missing)
        {
            throw Mismatch(
                element, $"JSON deserialization for type '{type}' was missing the required property '{missing.Name}'.");
        }

        object instance = Construct(found);
        for (int i = 0; i < members.Length; i++)
        {
            if (found[i] is { } value)
            {
                members[i].Set?.Invoke(instance, members[i].Read(value));
            }
        }

        return instance;
    }

    /// <summary>
    /// Makes an instance, and takes the values that its constructor needs out of those that were found.
    /// </summary>
    private object Construct(JsonElement?[] found)
    {
        if (constructor == null)
        {
            return type.IsValueType ? Activator.CreateInstance(type) : throw new NotSupportedException(
                $"Type '{type}' needs a parameterless constructor, a single one, or one marked [JsonConstructor].");
        }

        var arguments = new object[parameters.Length];
        foreach (var (parameter, index) in parameters)
        {
            JsonElement? value = index >= 0 ? found[index] : throw new InvalidOperationException(
                $"The constructor parameter '{parameter.Name}' of type '{type}' matches no property or field.");
            arguments[parameter.Position] = value != null ? members[index].Read(value.Value)
                : parameter.HasDefaultValue ? parameter.DefaultValue
                : null;
            found[index] = null;
        }

        return constructor.Invoke(arguments);
    }
}
