namespace System.Globalization;

/// <summary>How much of a week must lie in a year for it to be the first.</summary>
public enum CalendarWeekRule
{
    FirstDay,
    FirstFullWeek,
    FirstFourDayWeek,
}
