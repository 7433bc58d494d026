// Arithmetic that the optimiser rewrites, at the edges of each rewrite.
long[] edges = [0, 1, -1, 2, -2, 6, -6, 31, 32, 64, 715827882, 715827883, -715827882, -715827883, int.MaxValue - 5,
    int.MaxValue - 4, int.MaxValue, int.MinValue, int.MinValue + 4, int.MinValue + 5, long.MaxValue, long.MinValue,
    long.MaxValue / 7, long.MaxValue / 7 + 1, long.MinValue / 7, long.MinValue / 7 - 1];

Show("checked add", (x, _) => checked((int)x + 5));
Show("checked add negative", (x, _) => checked(-5 + (int)x));
Show("checked subtract", (x, _) => checked((int)x - 5));
Show("checked subtract least", (x, _) => checked(x - long.MinValue));
Show("checked subtract from", (x, _) => checked(5 - (int)x));
Show("checked multiply", (x, _) => checked(3 * (int)x));
Show("checked long multiply", (x, _) => checked(x * 7));
Show("checked pair", (x, y) => checked((int)x * (short)y + (int)y - (x >> 40) * (y >> 40)));
Show("rotate", (x, _) => ((uint)x >> 7 | (uint)x << 25) ^ (long)(((ulong)x << 13) + ((ulong)x >> 51)));
Show("rotate by variable", (x, n) => (uint)x >> (int)n | (uint)x << 32 - (int)n);
Show("no rotation", (x, n) => ((uint)x << (int)n ^ (uint)x >> 32 - (int)n) + ((int)x << 7 | (int)x >> 25) + ((uint)x << 32) + ((uint)x >> 32));
Show("near a power", (x, _) => (int)x * 3 + x * 31 + (int)x * int.MaxValue + x * 65537 + x * long.MaxValue);
Show("halve if even", (x, _) => x % 2 == 0 ? x / 2 : (int)x % 4 != 0 ? (int)x / 4 : (int)x / 8);
Show("choose floats", (x, y) => BitConverter.DoubleToInt64Bits(((x & 1) == 0 ? x : -0.0) + ((float)x < (float)y ? 0.5 : y)));

void Show(string name, Func<long, long, long> operation)
{
    long hash = 0;
    int overflows = 0;
    foreach (long x in edges)
    {
        foreach (long y in edges)
        {
            try
            {
                hash = hash * 1000003 + operation(x, y);
            }
            catch (OverflowException)
            {
                overflows++;
            }
        }
    }

    Console.WriteLine($"{name}: {hash:x16}, {overflows} overflows");
}
