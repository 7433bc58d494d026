using System.Text;

namespace System.Globalization;

/// <summary>The signs, separators and patterns with which numbers are written and read.</summary>
public sealed partial class NumberFormatInfo : IFormatProvider, ICloneable
{
    private static NumberFormatInfo invariant;

    // What Pack made, until a setting changes. It is empty while all of them are the invariant culture's.
    private string packed = "";

    public static NumberFormatInfo InvariantInfo => invariant ??= new NumberFormatInfo { IsReadOnly = true };

    public static NumberFormatInfo CurrentInfo => CultureInfo.CurrentCulture.NumberFormat;

    public bool IsReadOnly { get; private set; }

    public string NegativeSign { get; set => field = Change(value); } = "-";
    public string PositiveSign { get; set => field = Change(value); } = "+";
    public string NaNSymbol { get; set => field = Change(value); } = "NaN";
    public string PositiveInfinitySymbol { get; set => field = Change(value); } = "Infinity";
    public string NegativeInfinitySymbol { get; set => field = Change(value); } = "-Infinity";
    public string PercentSymbol { get; set => field = Change(value); } = "%";
    public string PerMilleSymbol { get; set => field = Change(value); } = "\u2030";
    public string CurrencySymbol { get; set => field = Change(value); } = "\u00A4";

    public string NumberDecimalSeparator { get; set => field = Change(value); } = ".";
    public string NumberGroupSeparator { get; set => field = Change(value); } = ",";
    public int[] NumberGroupSizes { get => (int[])field.Clone(); set => field = Change(value); } = new int[] { 3 };
    public int NumberDecimalDigits { get; set => field = Change(value, 99); } = 2;
    public int NumberNegativePattern { get; set => field = Change(value, 4); } = 1;

    public string CurrencyDecimalSeparator { get; set => field = Change(value); } = ".";
    public string CurrencyGroupSeparator { get; set => field = Change(value); } = ",";
    public int[] CurrencyGroupSizes { get => (int[])field.Clone(); set => field = Change(value); } = new int[] { 3 };
    public int CurrencyDecimalDigits { get; set => field = Change(value, 99); } = 2;
    public int CurrencyPositivePattern { get; set => field = Change(value, 3); }
    public int CurrencyNegativePattern { get; set => field = Change(value, 16); }

    public string PercentDecimalSeparator { get; set => field = Change(value); } = ".";
    public string PercentGroupSeparator { get; set => field = Change(value); } = ",";
    public int[] PercentGroupSizes { get => (int[])field.Clone(); set => field = Change(value); } = new int[] { 3 };
    public int PercentDecimalDigits { get; set => field = Change(value, 99); } = 2;
    public int PercentPositivePattern { get; set => field = Change(value, 3); }
    public int PercentNegativePattern { get; set => field = Change(value, 11); }

    public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) =>
        formatProvider?.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo;

    public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi)
    {
        var copy = (NumberFormatInfo)Throw.IfNull(nfi, "nfi").Clone();
        copy.IsReadOnly = true;
        return copy;
    }

    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

    public object Clone()
    {
        var copy = (NumberFormatInfo)MemberwiseClone();
        copy.IsReadOnly = false;
        return copy;
    }

    /// <summary>A provider's settings, as the natives read them. The invariant culture's take no room.</summary>
    internal static ReadOnlySpan<char> SymbolsOf(IFormatProvider provider) =>
        provider == null && CultureInfo.current == null ? default : PackedOf(provider).AsSpan();

    private static string PackedOf(IFormatProvider provider)
    {
        if (provider != null && provider == CultureInfo.invariant)
        {
            return "";
        }

        NumberFormatInfo info = GetInstance(provider);
        return info.packed ??= info.Pack();
    }

    private string Pack() => string.Concat(
        Counted(NegativeSign), Counted(PositiveSign), Counted(NaNSymbol), Counted(PositiveInfinitySymbol),
        Counted(NegativeInfinitySymbol), Counted(PercentSymbol), Counted(PerMilleSymbol), Counted(CurrencySymbol),
        Counted(NumberDecimalSeparator), Counted(NumberGroupSeparator), Counted(Units(NumberGroupSizes)),
        Units(NumberDecimalDigits, 0, NumberNegativePattern),
        Counted(CurrencyDecimalSeparator), Counted(CurrencyGroupSeparator), Counted(Units(CurrencyGroupSizes)),
        Units(CurrencyDecimalDigits, CurrencyPositivePattern, CurrencyNegativePattern),
        Counted(PercentDecimalSeparator), Counted(PercentGroupSeparator), Counted(Units(PercentGroupSizes)),
        Units(PercentDecimalDigits, PercentPositivePattern, PercentNegativePattern));

    private static string Counted(string text) => Units(text.Length) + text;

    private static string Units(params int[] numbers)
    {
        var text = new TextBuffer();
        foreach (int number in numbers)
        {
            text.Append((char)number);
        }

        return text.ToString();
    }

    private string Change(string value)
    {
        Change(Throw.IfNull(value, "value").Length, byte.MaxValue);
        return value;
    }

    private int[] Change(int[] sizes)
    {
        Change(Throw.IfNull(sizes, "value").Length, byte.MaxValue);
        foreach (int size in sizes)
        {
            Change(size, 9);
        }

        return (int[])sizes.Clone();
    }

    private int Change(int value, int greatest)
    {
        if (IsReadOnly)
        {
            Throw.InvalidOperation("Instance is read-only.");
        }

        if ((uint)value > (uint)greatest)
        {
            Throw.OutOfRange("value", "Valid values are between 0 and " + greatest + ", inclusive.");
        }

        packed = null;
        return value;
    }
}
