// Seeded numbers of every type go through every kind of format and back. Each line is a digest of one format's texts.
using System.Globalization;
using System.Numerics;

var random = new Random(7);
var values = new List<IFormattable>();
for (int i = 0; i < 150; i++)
{
    long bits = random.NextInt64(long.MinValue, long.MaxValue) >> random.Next(64);
    double scaled = bits / Math.Pow(10, random.Next(-3, 22));
    values.AddRange(
        [(sbyte)bits, (ushort)bits, (int)bits, (ulong)bits, (Int128)bits * bits * -3, scaled, (float)scaled]);
    values.Add(random.Next(-4000, 4000) / 16.0);
    values.Add((Half)(random.Next(-60000, 60000) / 77.0));
    values.Add(new decimal(random.Next(), random.Next(3), 0, i % 2 == 0, (byte)random.Next(14)));
    values.Add(BigInteger.Pow(bits, 3));
}

string[] formats =
[
    "", "G", "G4", "g12", "F0", "F3", "N", "N5", "E", "e2", "P1", "C", "D7", "X", "x12", "X4", "0", "0.00",
    "#,##0.###", "#.##", "00000.0", "0.0%", "0.00e+0", "##0.0E00", "0,,.0", "#;(#);zero", "'['0.0']'", "0 000", "0.0;-0.0",
];
foreach (string format in formats)
{
    var digests =
        values.GroupBy(value => value.GetType().Name).Select(group => Digest(group.Select(v => Show(v, format))));
    Console.WriteLine($"{format,-12} {string.Join(' ', digests)}");
}

Console.WriteLine(values.OfType<double>().All(value => double.Parse(value.ToString()) == value));
Console.WriteLine(values.OfType<float>().All(value => float.Parse(value.ToString("E8")) == value));
Console.WriteLine(
    values.OfType<decimal>().All(value => decimal.Parse(value.ToString("C20"), NumberStyles.Any) == value));
Console.WriteLine(
    values.OfType<BigInteger>().All(value => BigInteger.Parse($"{value:X}", NumberStyles.HexNumber) == value));
foreach (string text in new[] { "12-", "(1,200.00)", "¤ 5", "1e2", "1.50e1", "--1", "+ 1", "1 2", "1e", "٣", "1\0" })
{
    Console.WriteLine(
        $"{int.TryParse(text, NumberStyles.Any, null, out int number)} {number} {uint.TryParse(text, out _)}");
}

Span<char> small = stackalloc char[4];
Console.WriteLine(
    $"{12345.TryFormat(small, out int written)} {written} {1.5.TryFormat(small, out written, "F2")} {small}");
Console.WriteLine(1.5.ToString("F200").Length);

static string Show(IFormattable value, string format)
{
    try
    {
        return value.ToString(format, null);
    }
    catch (FormatException)
    {
        return "refused";
    }
}

static string Digest(IEnumerable<string> texts) =>
    string.Join('|', texts).Aggregate(17u, (hash, c) => hash * 31 + c).ToString("x8")[..5];
