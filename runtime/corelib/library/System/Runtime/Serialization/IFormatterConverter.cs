namespace System.Runtime.Serialization;

/// <summary>Converts a stored value that is asked for as another type.</summary>
public interface IFormatterConverter
{
    object Convert(object value, Type type);
}
