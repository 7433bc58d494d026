// Every day of four centuries, and the texts that dates and durations can be read from.
using System.Globalization;

uint hash = 0;
for (var day = new DateTime(1700, 1, 1); day.Year < 2101; day = day.AddDays(17))
{
    var (year, month, number) = day;
    hash = hash * 31 + (uint)(year + month * number + day.DayOfYear + ISOWeek.GetWeekOfYear(day) + (int)day.DayOfWeek);
    hash += new DateTime(year, month, number) == day ? 0u : 1u;
}

Console.WriteLine(hash);
string[] dates =
[
    "2020/3/9 7:05", "3-9-20", "March 2020", "Monday, 09 March 2020 7 PM", "Tuesday, 09 March 2020",
    "9 Mar 2020 12:00 AM", "2020-03-09T23:59:59.1234567+02:00", "Mon, 09 Mar 2020 07:05:00 GMT",
    "2020-03-09 24:00", "20200309", "2020-03", "",
];
foreach (string text in dates)
{
    const DateTimeStyles Universal = DateTimeStyles.AssumeUniversal | DateTimeStyles.AdjustToUniversal;
    Console.WriteLine($"{DateTime.TryParse(text, null, Universal, out DateTime value)} {value:o}");
}

var moment = new DateTimeOffset(2031, 12, 5, 0, 7, 9, 120, TimeSpan.FromMinutes(-210));
string[] formats = ["o", "r", "yyyyMMddHHmmssfffzzz", "d/M/y h:m:s.FFF tt z", "dddd 'the' d MMMM yyyy HH:mm K"];
foreach (string format in formats)
{
    string text = moment.ToString(format);
    Console.WriteLine($"{text} {DateTimeOffset.ParseExact(text, format, null):u}");
}

foreach (string text in new[] { "1.2:3", "24:00:00", "1:2:3:4.5", " -1 ", "1:", "1.5", "10675200", "0:0:0.12345678" })
{
    Console.Write(TimeSpan.TryParse(text, out TimeSpan span) ? $"{span} " : "no ");
}

Console.WriteLine($"{TimeSpan.ParseExact("7m05", @"m\mss", null)} {TimeSpan.MinValue} {TimeSpan.FromHours(1, 90):g}");
Console.WriteLine(
    $"{TimeOnly.Parse("1:02:03 pm"):o} {new TimeOnly(1, 0).Add(TimeSpan.FromHours(-26), out int days)} {days}");
Console.WriteLine(
    $"{DateOnly.ParseExact("05.12.2031", "dd.MM.yyyy"):D} {DateTimeOffset.FromUnixTimeMilliseconds(-1):o}");
