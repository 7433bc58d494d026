// Numbers on both sides of each limit between a quick path and the general one. A line sums up each kind of work.
using System.Globalization;
using System.Numerics;

var random = new Random(11);
int rounds = args.Length > 0 ? int.Parse(args[0]) : 60;
string[] formats = ["", "F", "F0", "f1", "F9", "N", "N0", "n4", "#,0.0#"];

Sweep("integer text", () => Bits() is var n ? All(f => n.ToString(f)) + $"{n:D} {n:d7} {n:X} {(short)n:x6}" : "");
Sweep("double text", () => Real() is var x ? All(f => x.ToString(f) + ((float)x).ToString(f)) : "");
Sweep("decimal text", () => Amount() is var m ? All(f => m.ToString(f)) : "");
Sweep("decimal rounding", () => (Amount(), random.Next(6)) is var (m, places)
    ? string.Join(' ', Enum.GetValues<MidpointRounding>().Select(mode => Math.Round(m, places, mode))) : "");
Sweep("decimal arithmetic", () => (Amount(), Amount()) is var (a, b)
    ? $"{a} {b} {Try(() => a * b)} {Try(() => a / b)} {Try(() => a + b)} {Try(() => a % b)} {(double)a}" : "");
Sweep("decimal casts", () => Bits() / 100.0 % 1e12 is var x ? $"{x} {(decimal)Math.Round(x, 2)}" : "");
Sweep("parsing", () => random.GetString("00112345678999.-", random.Next(1, 21)) is var text
    ? $"{text} {Try(() => double.Parse(text))} {Try(() => float.Parse(text))} {Try(() => decimal.Parse(text))} "
        + $"{Try(() => long.Parse(text))} {Try(() => int.Parse(text, NumberStyles.HexNumber))}" : "");
Sweep("big integers", () => (Big(), Big()) is var (a, b) ? $"{a + b} {a - b} {a * b} {a.CompareTo(b)} {a - a}" : "");
Sweep("guids", () => new Guid(random.GetItems<byte>([0, 1, 0x9A, 0xFF], 16)) is var id
    ? string.Concat("NDBPX".Select(f => $"{id.ToString($"{f}")}{Guid.Parse(id.ToString($"{f}").ToUpper())}")) : "");
Sweep("dates", () => new DateTime(random.NextInt64(DateTime.MaxValue.Ticks) / Ten(8) * Ten(0)) is var when
    ? $"{when:O} {when:d/M/y h:m:s.FFF tt} {when.DayOfYear} {DateTime.Parse($"{when:s}").Ticks} {when.TimeOfDay}" : "");
foreach (string name in new[] { " nan ", "-INFINITY", "+Infinity", "infinite", "-", ".", "-.5", "5." })
{
    Console.Write(Try(() => double.Parse(name)) + " ");
}

Console.WriteLine();

void Sweep(string name, Func<string> work)
{
    uint sum = 0;
    for (int round = 0; round < rounds; round++)
    {
        string outcome = work();
        sum = outcome.Aggregate(sum, (total, next) => total * 31 + next);
        if (args.Length > 0)
        {
            Console.WriteLine(outcome);
        }
    }

    Console.WriteLine($"{name}: {sum}");
}

string All(Func<string, string> format) => string.Join(' ', formats.Select(format));

long Ten(int most) => (long)Math.Pow(10, random.Next(most + 1));

long Bits() => (random.Next(3) == 0 ? Ten(18) * 5 - random.Next(2) : random.NextInt64() >> random.Next(64))
    * (random.Next(2) * 2 - 1);

double Real() => Bits() / (double)Ten(18);

decimal Amount() => random.Next(3) > 0
    ? Bits() * new decimal(1, 0, 0, false, (byte)random.Next(random.Next(29)))
    : new decimal((int)Bits(), (int)Bits(), (int)Bits(), random.Next(2) == 0, (byte)random.Next(29));

BigInteger Big() => ((BigInteger)Bits() << 64 * random.Next(random.Next(12))) + random.Next(-1, 2);

static string Try<T>(Func<T> work)
{
    try
    {
        return work().ToString();
    }
    catch (Exception error)
    {
        return error.GetType().Name;
    }
}
