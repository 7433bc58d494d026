namespace System;

/// <summary>Supplies the settings with which values are written and read.</summary>
public interface IFormatProvider
{
    object GetFormat(Type formatType);
}
