using System.Collections;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text.Json.Nodes;

namespace System.Text.Json.Serialization;

/// <summary>Chooses the converter for a type, and has those for scalars.</summary>
internal static class ConverterChoice
{
    public static JsonConverter For(Type type, JsonSerializerOptions options) =>
        Specialize(options.Converters.FirstOrDefault(custom => custom.CanConvert(type)), type, options)
        ?? FromAttribute(type, type, options)
        ?? Scalar(type)
        ?? (Nullable.GetUnderlyingType(type) is { } inner ? Lift(options.GetConverter(inner), inner)
            : type.IsEnum ? new JsonStringEnumConverter(writesNames: false).CreateConverter(type, options)
            : type.IsAssignableTo(typeof(JsonNode)) ? Generic(typeof(NodeMaker<>), type)
            : type.IsAssignableTo(typeof(IEnumerable)) ? CollectionConverters.For(type)
            : type.IsAssignableTo(typeof(Delegate)) || type.IsAssignableTo(typeof(MemberInfo)) || type.IsByRefLike
                ? throw new NotSupportedException(
                    $"Serialization and deserialization of '{type}' instances is not supported.")
            : new ObjectConverter(type, options));

    /// <summary>The converter that an attribute on a type or member names, if there is one.</summary>
    public static JsonConverter FromAttribute(MemberInfo site, Type type, JsonSerializerOptions options)
    {
        if (site.GetCustomAttribute<JsonConverterAttribute>(inherit: false) is not { } attribute)
        {
            return null;
        }

        var converter = (JsonConverter)Activator.CreateInstance(attribute.ConverterType);
        return !converter.CanConvert(type) && Nullable.GetUnderlyingType(type) is { } inner
            ? Lift(Specialize(converter, inner, options), inner)
            : Specialize(converter, type, options);
    }

    /// <summary>Instantiates a generic <see cref="IMaker"/>, and has it make its converter.</summary>
    public static JsonConverter Generic(Type maker, params Type[] arguments) =>
        ((IMaker)Activator.CreateInstance(maker.MakeGenericType(arguments))).Make();

    private static JsonConverter Specialize(JsonConverter converter, Type type, JsonSerializerOptions options) =>
        converter is JsonConverterFactory factory ? factory.CreateConverter(type, options) : converter;

    // A boxed nullable is null or a box of its value.
    private static JsonConverter Lift(JsonConverter converter, Type inner) =>
        new ElementConverter<object>(
            (element, options) => converter.ReadCore(element, inner, options), converter.WriteCore);

    private static JsonConverter Scalar(Type type) => type.IsEnum ? null : Type.GetTypeCode(type) switch
    {
        TypeCode.String => Plain(element => element.GetString(), (writer, value) => writer.WriteStringValue(value)),
        TypeCode.Boolean => Plain(element => element.GetBoolean(), (writer, value) => writer.WriteBooleanValue(value)),
        TypeCode.Char => Textual(char.Parse, value => value.ToString()),
        TypeCode.DateTime => Plain(element => element.GetDateTime(), (writer, value) => writer.WriteStringValue(value)),
        >= TypeCode.SByte and <= TypeCode.Decimal => Generic(typeof(NumberMaker<>), type),
        _ when type == typeof(Half) || type == typeof(Int128) || type == typeof(UInt128) =>
            Generic(typeof(NumberMaker<>), type),
        _ when type == typeof(DateTimeOffset) =>
            Plain(element => element.GetDateTimeOffset(), (writer, value) => writer.WriteStringValue(value)),
        _ when type == typeof(byte[]) =>
            Plain(element => element.GetBytesFromBase64(), (writer, value) => writer.WriteBase64StringValue(value)),
        _ when type == typeof(Guid) => Textual(Guid.Parse, value => value.ToString()),
        _ when type == typeof(TimeSpan) => Textual(TimeSpan.Parse, value => value.ToString()),
        _ when type == typeof(DateOnly) => Textual(DateOnly.Parse, value => value.ToString("yyyy-MM-dd")),
        _ when type == typeof(TimeOnly) => Textual(TimeOnly.Parse, value => value.ToTimeSpan().ToString()),
        _ when type == typeof(Version) => Textual(Version.Parse, value => value.ToString()),
        _ when type == typeof(Uri) =>
            Textual(text => new Uri(text, UriKind.RelativeOrAbsolute), uri => uri.OriginalString),
        _ when type == typeof(JsonElement) => Plain(element => element, (writer, value) => value.WriteTo(writer)),
        _ when type == typeof(JsonDocument) =>
            Plain(element => JsonDocument.Parse(element.GetRawText()), (writer, value) => value.WriteTo(writer)),
        _ when type == typeof(object) => new ElementConverter<object>((element, _) => element, WriteByOwnType),
        _ => null,
    };

    private static T ReadNumber<T>(JsonElement element, JsonSerializerOptions options) where T : INumberBase<T>
    {
        bool isQuoted = element.ValueKind == JsonValueKind.String && (element.Token.Type == JsonTokenType.PropertyName
            || (options.NumberHandling & Quoting(JsonNumberHandling.AllowReadingFromString, IsNamed(element))) != 0);
        NumberStyles styles = Runtime.Intrinsic.IsIntegral<T>() ? NumberStyles.Integer : NumberStyles.Float;
        return T.Parse(isQuoted ? element.Characters : element.Digits, styles, CultureInfo.InvariantCulture);
    }

    private static void WriteNumber<T>(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
        where T : INumberBase<T>
    {
        if ((options.NumberHandling & Quoting(JsonNumberHandling.WriteAsString, !T.IsFinite(value))) != 0)
        {
            writer.WriteQuoted(value.ToString(null, CultureInfo.InvariantCulture));
        }
        else
        {
            writer.WriteFinite(value);
        }
    }

    private static bool IsNamed(JsonElement number) => number.GetString() is "NaN" or "Infinity" or "-Infinity";

    /// <summary>The settings that each let a number be a string.</summary>
    private static JsonNumberHandling Quoting(JsonNumberHandling general, bool isNamed) =>
        isNamed ? general | JsonNumberHandling.AllowNamedFloatingPointLiterals : general;

    private static void WriteByOwnType(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
    {
        Type type = value.GetType();
        var converter = type == typeof(object) ? new ObjectConverter(type, options) : options.GetConverter(type);
        converter.WriteValue(writer, value, options);
    }

    private static JsonConverter Plain<T>(Func<JsonElement, T> read, Action<Utf8JsonWriter, T> write) =>
        new ElementConverter<T>((element, _) => read(element), (writer, value, _) => write(writer, value));

    private static JsonConverter Textual<T>(Func<string, T> parse, Func<T, string> format) =>
        Plain(
            element => parse(element.Characters.ToString()), (writer, value) => writer.WriteStringValue(format(value)));

    /// <summary>Implemented by structs, since reflection cannot call what is internal to the library.</summary>
    public interface IMaker
    {
        JsonConverter Make();
    }

    private struct NumberMaker<T> : IMaker where T : INumberBase<T>
    {
        public JsonConverter Make() => new ElementConverter<T>(ReadNumber<T>, WriteNumber);
    }

    private struct NodeMaker<T> : IMaker where T : JsonNode
    {
        public JsonConverter Make() => new ElementConverter<T>(
            (element, options) => JsonNode.From(element, options.NodeOptions) as T ?? throw new FormatException(),
            (writer, node, options) => node.WriteTo(writer, options));
    }
}
