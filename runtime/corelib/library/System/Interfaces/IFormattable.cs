namespace System;

/// <summary>Can be written in several formats.</summary>
public interface IFormattable
{
    string ToString(string format, IFormatProvider formatProvider);
}
