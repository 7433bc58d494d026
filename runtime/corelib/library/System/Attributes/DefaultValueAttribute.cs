namespace System.ComponentModel;

// A value that cannot be a constant is given as text.
public partial class DefaultValueAttribute
{
    public DefaultValueAttribute(Type type, string value)
        : this(TypeDescriptor.GetConverter(type).ConvertFromInvariantString(value))
    {
    }
}
