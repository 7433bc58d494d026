namespace System;

/// <summary>Formats the arguments of a composite format in their place.</summary>
public interface ICustomFormatter
{
    string Format(string format, object arg, IFormatProvider formatProvider);
}
