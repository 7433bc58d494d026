using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace System.Text.Json.Serialization;

/// <summary>Makes the members of a class or struct into the properties of an object.</summary>
internal sealed partial class ObjectConverter : JsonConverter
{
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Type type;
    private readonly JsonMember[] members;
    private readonly Dictionary<string, int> byName;
    private readonly JsonDerivedTypeAttribute[] derivedTypes;
    private readonly string discriminator;
    private readonly bool refusesUnmapped;
    private readonly bool needsArguments;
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
        refusesUnmapped = JsonUnmappedMemberHandling.Disallow
            == (type.GetCustomAttribute<JsonUnmappedMemberHandlingAttribute>()?.UnmappedMemberHandling
                ?? options.UnmappedMemberHandling);
        needsArguments = options.RespectRequiredConstructorParameters;
        constructor = ChooseConstructor(type);
        parameters = Array.ConvertAll(constructor?.GetParameters() ?? [], parameter => (parameter, Array.FindIndex(
            members, member => member.Info.Name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase))));
    }

    public override bool CanConvert(Type typeToConvert) => typeToConvert == type;

    internal override void WriteCore(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
    {
        (value as IJsonOnSerializing)?.OnSerializing();
        writer.WriteStartObject();
        JsonDerivedTypeAttribute derived = derivedTypes.Length == 0 ? null : DerivedAs(value.GetType());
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
        (value as IJsonOnSerialized)?.OnSerialized();
    }

    internal override object ReadCore(JsonElement element, Type type, JsonSerializerOptions options)
    {
        JsonDerivedTypeAttribute derived = null;
        if (derivedTypes.Length > 0 && element.TryGetProperty(discriminator, out JsonElement tag))
        {
            derived = DerivedAs(tag.ToString())
                ?? throw Mismatch(tag, $"Read unrecognized type discriminator id '{tag}'.");
        }

        return Actual(derived, options).ReadMembers(element, derived == null ? null : discriminator);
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

    private JsonDerivedTypeAttribute DerivedAs(Type actual) =>
        Array.Find(derivedTypes, each => each.DerivedType == actual);

    private JsonDerivedTypeAttribute DerivedAs(string tag) =>
        Array.Find(derivedTypes, each => each.TypeDiscriminator?.ToString() == tag);

    private ObjectConverter Actual(JsonDerivedTypeAttribute derived, JsonSerializerOptions options) =>
        derived == null ? this : (ObjectConverter)options.GetConverter(derived.DerivedType);
}
