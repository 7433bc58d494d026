namespace System.ComponentModel;

// The constructor that words its own message.
public partial class InvalidEnumArgumentException
{
    public InvalidEnumArgumentException(string argumentName, int invalidValue, Type enumClass) : base(
        $"The value of argument '{argumentName}' ({invalidValue}) is invalid for Enum type '{enumClass.Name}'.",
        argumentName)
    {
    }
}
