using System.Globalization;

namespace System.ComponentModel;

/// <summary>The converter of the library's own simple types, which reads them from text.</summary>
internal sealed class TextConverter(Func<string, CultureInfo, object> parse) : TypeConverter
{
    public static TextConverter For(Type type) => ParserFor(type) is { } parser ? new(parser) : null;

    public override bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) =>
        sourceType == typeof(string);

    public override object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) =>
        value is string text ? parse(text, culture) : base.ConvertFrom(context, culture, value);

    private static Func<string, CultureInfo, object> ParserFor(Type type) => type switch
    {
        _ when Nullable.GetUnderlyingType(type) is { } inner && ParserFor(inner) is { } parser =>
            (text, culture) => text == "" ? null : parser(text, culture),
        { IsEnum: true } => (text, _) => Enum.Parse(type, text, true),
        _ when type == typeof(Guid) => (text, _) => Guid.Parse(text),
        _ when type == typeof(TimeSpan) => (text, _) => TimeSpan.Parse(text),
        _ when type == typeof(DateTimeOffset) => (text, _) => DateTimeOffset.Parse(text),
        _ when type == typeof(DateOnly) => (text, _) => DateOnly.Parse(text),
        _ when type == typeof(TimeOnly) => (text, _) => TimeOnly.Parse(text),
        _ when type == typeof(Version) => (text, _) => Version.Parse(text),
        _ when type == typeof(Uri) => (text, _) => new Uri(text, UriKind.RelativeOrAbsolute),
        _ when Type.GetTypeCode(type) > TypeCode.DBNull => (text, culture) => Convert.ChangeType(text, type, culture),
        _ => null,
    };
}
