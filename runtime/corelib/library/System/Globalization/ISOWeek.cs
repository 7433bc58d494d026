namespace System.Globalization;

/// <summary>The weeks of ISO 8601, which start on Monday and belong to the year of their Thursday.</summary>
public static class ISOWeek
{
    public static int GetWeekOfYear(DateTime date) => (Thursday(date).DayOfYear + 6) / 7;

    public static int GetYear(DateTime date) => Thursday(date).Year;

    public static int GetWeeksInYear(int year) => GetWeekOfYear(new DateTime(year, 12, 28));

    public static DateTime GetYearStart(int year) => Thursday(new DateTime(year, 1, 4)).AddDays(-3);

    public static DateTime ToDateTime(int year, int week, DayOfWeek dayOfWeek) =>
        GetYearStart(year).AddDays(7 * (week - 1) + SinceMonday(dayOfWeek));

    public static int GetWeekOfYear(DateOnly date) => GetWeekOfYear(date.ToDateTime(default));

    public static int GetYear(DateOnly date) => GetYear(date.ToDateTime(default));

    public static DateTime GetYearEnd(int year) => ToDateTime(year, GetWeeksInYear(year), DayOfWeek.Sunday);

    public static DateOnly ToDateOnly(int year, int week, DayOfWeek dayOfWeek) =>
        DateOnly.FromDateTime(ToDateTime(year, week, dayOfWeek));

    private static int SinceMonday(DayOfWeek day) => ((int)day + 6) % 7;

    private static DateTime Thursday(DateTime date) => date.AddDays(3 - SinceMonday(date.DayOfWeek));
}
