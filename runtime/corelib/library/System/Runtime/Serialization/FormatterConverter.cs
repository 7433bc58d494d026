namespace System.Runtime.Serialization;

/// <summary>Converts as <see cref="System.Convert"/> does.</summary>
public class FormatterConverter : IFormatterConverter
{
    public object Convert(object value, Type type) => System.Convert.ChangeType(value, type);
}
