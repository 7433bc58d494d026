// Smaller members that scripts reach for: structure, calendars, redirection, custom formatting and lookups by span.
using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

Console.WriteLine(StructuralComparisons.StructuralComparer.Compare((1, new[] { 2, 3 }), (1, new[] { 2, 4 })));
Console.WriteLine(
    ((IStructuralEquatable)Tuple.Create("a")).Equals(Tuple.Create("A"), StringComparer.OrdinalIgnoreCase));
Console.WriteLine($"{new InvalidOperationException().HResult:X} {new ArgumentNullException("p").HResult:X}");
Console.WriteLine(string.Join(' ', "Friday Monday".Split(' ').Select(Enum.Parse<DayOfWeek>)));

foreach (CalendarWeekRule rule in Enum.GetValues<CalendarWeekRule>())
{
    var weeks = Enumerable.Range(2020, 7).Select(year => new DateTime(year, 1, 3))
        .Select(day => CultureInfo.InvariantCulture.Calendar.GetWeekOfYear(day, rule, DayOfWeek.Monday));
    Console.WriteLine(string.Join(' ', weeks));
}

var counts = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["one"] = 1 };
var bySpan = counts.GetAlternateLookup<ReadOnlySpan<char>>();
bySpan["two words".AsSpan(0, 3)] = bySpan["ONE"] + 1;
Console.WriteLine($"{counts["two"]} {Unsafe.IsNullRef(ref CollectionsMarshal.GetValueRefOrNullRef(counts, "three"))}");

TextWriter screen = Console.Out;
var captured = new StringWriter();
Console.SetOut(captured);
Console.SetIn(new StringReader("first\r\nsecond"));
Console.Write("{0}|{1}|{2}", Console.ReadLine(), (char)Console.Read(), Console.In.ReadToEnd());
Console.SetOut(screen);
Console.WriteLine(captured);
foreach (char half in "😀\n")
{
    Console.Write(half);
}

var comma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
comma.NumberFormat.NumberDecimalSeparator = ",";
comma.NumberFormat.NumberGroupSeparator = " ";
comma.NumberFormat.NumberGroupSizes = [3, 2];
CultureInfo.CurrentCulture = comma;
Console.WriteLine(
    $"{12345678.5:N1} {double.Parse("2,5") * 2} {FormattableString.Invariant($"{2.5}")} {new Badge(),8:x}");
CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;

Console.WriteLine(
    $"{new BigInteger(-5):B8} {new BigInteger(5):B} {char.GetNumericValue('½')} {char.GetNumericValue('Ⅳ')}");
Matrix4x4 pose = Matrix4x4.CreateScale(1, 2, 3) * Matrix4x4.CreateRotationY(1) * Matrix4x4.CreateTranslation(4, 5, 6);
Matrix4x4.Decompose(pose, out Vector3 scale, out Quaternion turn, out Vector3 place);
Console.WriteLine($"{scale:F3} {turn.Y:F3} {place} {Plane.CreateFromVertices(place, scale, Vector3.UnitX).D:F3}");

readonly struct Badge : ISpanFormattable
{
    public string ToString(string format, IFormatProvider provider) => "string";

    public bool TryFormat(
        Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        destination.TryWrite($"span {format}", out written);
}
