namespace System.Globalization;

/// <summary>The invariant culture's names and patterns for dates. They cannot be changed.</summary>
public sealed class DateTimeFormatInfo : IFormatProvider
{
    private readonly string[] days = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".Split(' ');

    // A calendar can have a thirteenth month; this one leaves its name empty.
    private readonly string[] months =
        "January February March April May June July August September October November December ".Split(' ');

    public static DateTimeFormatInfo InvariantInfo => field ??= new DateTimeFormatInfo();

    public static DateTimeFormatInfo CurrentInfo => InvariantInfo;

    public string[] DayNames => (string[])days.Clone();
    public string[] MonthNames => (string[])months.Clone();
    public string[] AbbreviatedDayNames => Array.ConvertAll(days, Abbreviate);
    public string[] AbbreviatedMonthNames => Array.ConvertAll(months, Abbreviate);
    public string AMDesignator => "AM";
    public string PMDesignator => "PM";
    public string DateSeparator => "/";
    public string TimeSeparator => ":";
    public string ShortDatePattern => DateWriter.Expand("d");
    public string LongDatePattern => DateWriter.Expand("D");
    public string ShortTimePattern => DateWriter.Expand("t");
    public string LongTimePattern => DateWriter.Expand("T");
    public string FullDateTimePattern => DateWriter.Expand("F");
    public string MonthDayPattern => DateWriter.Expand("M");
    public string YearMonthPattern => DateWriter.Expand("Y");
    public string RFC1123Pattern => DateWriter.Expand("R");
    public string SortableDateTimePattern => DateWriter.Expand("s");
    public string UniversalSortableDateTimePattern => DateWriter.Expand("u");
    public Calendar Calendar => new GregorianCalendar();
    public bool IsReadOnly => true;
    public DayOfWeek FirstDayOfWeek => DayOfWeek.Sunday;

    public CalendarWeekRule CalendarWeekRule => CalendarWeekRule.FirstDay;

    public string GetDayName(DayOfWeek dayofweek) => Name(days, (int)dayofweek, "dayofweek");

    public string GetMonthName(int month) => Name(months, month - 1, "month");

    public string GetAbbreviatedDayName(DayOfWeek dayofweek) => Abbreviate(GetDayName(dayofweek));

    public string GetAbbreviatedMonthName(int month) => Abbreviate(GetMonthName(month));

    public string GetShortestDayName(DayOfWeek dayOfWeek) => GetDayName(dayOfWeek)[..2];

    public static DateTimeFormatInfo GetInstance(IFormatProvider provider) => InvariantInfo;

    public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;

    private static string Abbreviate(string name) => name.Substring(0, Math.Min(name.Length, 3));

    private static string Name(string[] names, int index, string parameter)
    {
        Throw.IfNotIndex(index, names.Length, parameter);
        return names[index];
    }
}
