// Compression: LZ77 matching with hash chains, a Huffman code over the result, and the way back.
using System.Diagnostics;
using System.Text;

sealed class BitWriter
{
    readonly List<byte> bytes = [];
    ulong pending;
    int count;

    public void Write(uint bits, int length)
    {
        pending |= (ulong)bits << count;
        for (count += length; count >= 8; count -= 8, pending >>= 8) bytes.Add((byte)pending);
    }

    public byte[] Finish()
    {
        Write(0, 7);
        return bytes.ToArray();
    }
}

sealed class Tree(long weight, int symbol, Tree zero = null, Tree one = null)
{
    public long Weight => weight;

    public static Tree For(ReadOnlySpan<byte> data)
    {
        Span<int> counts = stackalloc int[256];
        foreach (byte value in data) counts[value]++;
        var trees = new List<Tree>();
        for (int value = 0; value < 256; value++) trees.Add(new Tree(counts[value] + 1, value));
        while (trees.Count > 1)
        {
            trees = trees.OrderByDescending(tree => tree.Weight).ToList();
            Tree a = trees[^1], b = trees[^2];
            trees.RemoveRange(trees.Count - 2, 2);
            trees.Add(new Tree(a.Weight + b.Weight, -1, a, b));
        }
        return trees[0];
    }

    public void Assign((uint Bits, int Length)[] codes, uint bits, int length)
    {
        if (symbol >= 0) codes[symbol] = (bits, length);
        zero?.Assign(codes, bits, length + 1);
        one?.Assign(codes, bits | 1u << length, length + 1);
    }

    public byte Read(byte[] packed, ref int position)
    {
        if (symbol >= 0) return (byte)symbol;
        return ((packed[position >> 3] >> (position++ & 7) & 1) == 0 ? zero : one).Read(packed, ref position);
    }
}

static class Program
{
    static readonly byte[] Text = MakeText();

    static byte[] MakeText()
    {
        var random = new Random(3);
        string[] words = [.. Enumerable.Range(0, 900).Select(_ => string.Concat(Enumerable.Range(0, random.Next(2, 9)).Select(_ => (char)random.Next('a', 'z'))))];
        var text = new StringBuilder();
        while (text.Length < 2_000_000) text.Append(words[random.Next(random.Next(words.Length) + 1)]).Append(' ');
        return Encoding.ASCII.GetBytes(text.ToString());
    }

    static byte[] Shrink(byte[] data)
    {
        var output = new List<byte>();
        int[] heads = new int[1 << 15], previous = new int[data.Length];
        for (int i = 0; i < data.Length;)
        {
            int bestLength = 0, bestDistance = 0;
            if (i + 3 < data.Length)
            {
                int hash = (data[i] << 10 ^ data[i + 1] << 5 ^ data[i + 2]) & 0x7fff;
                for (int from = heads[hash], tries = 0; from > 0 && i - from < 65536 && tries < 24; from = previous[from], tries++)
                {
                    int length = 0;
                    while (length < 127 && i + length < data.Length && data[from + length] == data[i + length]) length++;
                    if (length > bestLength) (bestLength, bestDistance) = (length, i - from);
                }
                (previous[i], heads[hash]) = (heads[hash], i);
            }
            if (bestLength < 4) { output.Add(data[i++]); continue; }
            output.AddRange([(byte)(128 | bestLength), (byte)bestDistance, (byte)(bestDistance >> 8)]);
            i += bestLength;
        }
        return [.. output];
    }

    static uint ExpandAndSum(byte[] tokens)
    {
        var output = new List<byte>();
        for (int i = 0; i < tokens.Length; i++)
        {
            if (tokens[i] < 128) { output.Add(tokens[i]); continue; }
            int from = output.Count - (tokens[i + 1] | tokens[i + 2] << 8);
            for (int n = 0; n < (tokens[i] & 127); n++) output.Add(output[from + n]);
            i += 2;
        }
        uint a = 1, b = 0;
        foreach (byte value in output) (a, b) = ((a + value) % 65521, (b + a) % 65521);
        return b << 16 | a;
    }

    static string Round()
    {
        byte[] tokens = Shrink(Text);
        var (tree, codes, writer) = (Tree.For(tokens), new (uint Bits, int Length)[256], new BitWriter());
        tree.Assign(codes, 0, 0);
        foreach (byte token in tokens) writer.Write(codes[token].Bits, codes[token].Length);
        byte[] packed = writer.Finish(), unpacked = new byte[tokens.Length];
        for (int i = 0, position = 0; i < unpacked.Length; i++) unpacked[i] = tree.Read(packed, ref position);
        return $"packed={packed.Length} sum={ExpandAndSum(unpacked)}";
    }

    static void Main()
    {
        double best = double.MaxValue;
        for (int i = 1; i <= 6; i++)
        {
            var watch = Stopwatch.StartNew();
            string result = Round();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            Console.WriteLine($"round {i}: {result}");
        }
        Console.Error.WriteLine($"best_ms={best:F2}");
    }
}
