using System.Globalization;

namespace System;

/// <summary>An interpolated string that has not been formatted yet.</summary>
public abstract class FormattableString : IFormattable
{
    public abstract string Format { get; }

    public abstract int ArgumentCount { get; }

    public static string Invariant(FormattableString formattable) =>
        Throw.IfNull(formattable, "formattable").ToString(CultureInfo.InvariantCulture);

    public static string CurrentCulture(FormattableString formattable) =>
        Throw.IfNull(formattable, "formattable").ToString();

    public abstract object[] GetArguments();

    public abstract object GetArgument(int index);

    public abstract string ToString(IFormatProvider formatProvider);

    public override string ToString() => ToString(CultureInfo.CurrentCulture);

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString(formatProvider);
}
