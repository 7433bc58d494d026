// Seeded operands for decimal, 128-bit and big integers. Each line is a digest of one operation's results.
using System.Numerics;

var random = new Random(11);
int Part() => random.Next(3) == 0 ? 0 : random.Next(int.MinValue, int.MaxValue) >>> random.Next(32);
decimal Money() => new(Part(), Part(), random.Next(2) * Part(), random.Next(2) == 0, (byte)random.Next(29));
Int128 Wide() => new Int128((ulong)random.NextInt64() << 1, (ulong)random.NextInt64()) >> random.Next(128);
BigInteger Big() => ((BigInteger)Wide() * Wide()) >> random.Next(100);

// Scale is part of a decimal's text, so some digests take the value alone.
Sweep("decimal +", Money, (a, b) => (a + b).ToString("G29"));
Sweep("decimal *", Money, (a, b) => (a * b).ToString("G29"));
Sweep("decimal /", Money, (a, b) => (a / b).ToString("G29"));
Sweep("decimal %", Money, (a, b) => (a % b).ToString("G29"));
Sweep("decimal order", Money, (a, b) => (a.CompareTo(b), Math.Round(a, b.Scale), (double)a));
Sweep("prices", () => random.Next(1, 99999) / 100m, (a, b) => (a + b, a - b, a * b, a / b, a % b));
Sweep("Int128", Wide, (a, b) => (a + b, a - b, a * b, a / b, a % b, a < b, a << (int)b, a >> (int)b, a >>> (int)b));
Sweep("checked Int128", Wide, (a, b) => checked((a + b, a - b, a * b, (long)a)));
Sweep("UInt128", () => (UInt128)Wide(), (a, b) => (a / b, a < b, UInt128.Log2(a), checked(a + b), checked(a - b)));
Sweep("BigInteger", Big, (a, b) => (a + b, a - b, a * b, a / b, a % b, a < b, a & b, a | b, a ^ b, ~a));
Sweep("big shifts", Big, (a, b) => (a << (int)(b % 200), a.GetBitLength(), new BigInteger(a.ToByteArray()) == a));
Sweep("big theory", Big, (a, b) => (BigInteger.GreatestCommonDivisor(a, b), BigInteger.ModPow(a, 65537, b)));

void Sweep<T>(string name, Func<T> draw, Func<T, T, object> operation)
{
    uint hash = 0;
    for (int i = 0; i < 400; i++)
    {
        string text;
        try
        {
            text = operation(draw(), draw()).ToString();
        }
        catch (ArithmeticException error)
        {
            text = error.GetType().Name;
        }

        foreach (char c in text)
        {
            hash = hash * 31 + c;
        }
    }

    Console.WriteLine($"{name} {hash:x8}");
}
