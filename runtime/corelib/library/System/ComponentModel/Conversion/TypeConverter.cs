using System.Globalization;

namespace System.ComponentModel;

/// <summary>Converts the values of one type to and from others. By itself it only writes them as text.</summary>
public class TypeConverter
{
    public bool CanConvertFrom(Type sourceType) => CanConvertFrom(null, sourceType);

    public virtual bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) => false;

    public bool CanConvertTo(Type destinationType) => CanConvertTo(null, destinationType);

    public virtual bool CanConvertTo(ITypeDescriptorContext context, Type destinationType) =>
        destinationType == typeof(string);

    public object ConvertFrom(object value) => ConvertFrom(null, CultureInfo.CurrentCulture, value);

    public virtual object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) =>
        throw new NotSupportedException($"{GetType().Name} cannot convert from {Describe(value)}.");

    public object ConvertFromString(string text) => ConvertFrom(text);

    public object ConvertFromString(ITypeDescriptorContext context, CultureInfo culture, string text) =>
        ConvertFrom(context, culture, text);

    public object ConvertFromInvariantString(string text) => ConvertFrom(null, CultureInfo.InvariantCulture, text);

    public object ConvertTo(object value, Type destinationType) => ConvertTo(null, null, value, destinationType);

    public virtual object ConvertTo(
        ITypeDescriptorContext context, CultureInfo culture, object value, Type destinationType) =>
        Throw.IfNull(destinationType, "destinationType") == typeof(string)
            ? Convert.ToString(value, culture)
            : throw new NotSupportedException(
                $"'{GetType().Name}' is unable to convert '{Describe(value)}' to '{destinationType.FullName}'.");

    public string ConvertToString(object value) => ConvertToString(null, CultureInfo.CurrentCulture, value);

    public string ConvertToString(ITypeDescriptorContext context, CultureInfo culture, object value) =>
        (string)ConvertTo(context, culture, value, typeof(string));

    public string ConvertToInvariantString(object value) => ConvertToString(null, CultureInfo.InvariantCulture, value);

    private static string Describe(object value) => value?.GetType().FullName ?? "(null)";
}
