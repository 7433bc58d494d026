namespace System.Globalization;

/// <summary>A calendar. Only the Gregorian one is built in.</summary>
public abstract class Calendar
{
    private protected Calendar()
    {
    }

    public int GetYear(DateTime time) => time.Year;
    public int GetMonth(DateTime time) => time.Month;
    public int GetDayOfMonth(DateTime time) => time.Day;
    public int GetDayOfYear(DateTime time) => time.DayOfYear;
    public DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;
    public int GetDaysInMonth(int year, int month) => DateTime.DaysInMonth(year, month);
    public int GetDaysInYear(int year) => IsLeapYear(year) ? 366 : 365;
    public bool IsLeapYear(int year) => DateTime.IsLeapYear(year);
    public int GetHour(DateTime time) => time.Hour;
    public int GetMinute(DateTime time) => time.Minute;
    public int GetSecond(DateTime time) => time.Second;
    public int GetMonthsInYear(int year) => 12;
    public DateTime AddDays(DateTime time, int days) => time.AddDays(days);
    public DateTime AddWeeks(DateTime time, int weeks) => time.AddDays(7.0 * weeks);
    public DateTime AddMonths(DateTime time, int months) => time.AddMonths(months);
    public DateTime AddYears(DateTime time, int years) => time.AddYears(years);

    public int GetWeekOfYear(DateTime time, CalendarWeekRule rule, DayOfWeek firstDayOfWeek)
    {
        // The days of the week of January 1 that belong to the year before.
        int early = (new DateTime(time.Year, 1, 1).DayOfWeek - firstDayOfWeek + 7) % 7;
        bool counts = early == 0 || rule == CalendarWeekRule.FirstDay
            || (rule == CalendarWeekRule.FirstFourDayWeek && early < 4);
        int week = (time.DayOfYear - 1 + early) / 7 + (counts ? 1 : 0);
        return week > 0 ? week : GetWeekOfYear(time.AddDays(-time.DayOfYear), rule, firstDayOfWeek);
    }
}

/// <summary>The Gregorian calendar.</summary>
public class GregorianCalendar : Calendar
{
}
