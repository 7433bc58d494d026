// Searching and viewing spans, and arrays whose element type is known only at run time.
using System.Buffers;
using System.Buffers.Binary;
using System.Collections;
using System.Runtime.InteropServices;
using System.Text;

ReadOnlySpan<char> line = "  key = some, value;\r\nnext ";
Console.WriteLine(
    $"[{line.Trim()[..3]}] {line.IndexOfAny('=', ',')} {line.LastIndexOf("e")} "
    + $"{line.IndexOfAnyExcept(' ')} {line.Count('e')}");
Console.WriteLine(
    $"{line.IndexOfAny(SearchValues.Create(";,"))} {line.Contains("VALUE", StringComparison.OrdinalIgnoreCase)}");
foreach (Range part in line.Split(' '))
{
    Console.Write($"{part} ");
}

foreach (ReadOnlySpan<char> row in line.EnumerateLines())
{
    Console.Write($"<{row}>");
}

Console.WriteLine();
string haystack = new string('a', 500) + "b" + new string('a', 50);
Console.WriteLine(
    $"{haystack.IndexOf(new string('a', 40) + "b")} "
    + $"{haystack.IndexOf("AAB", StringComparison.OrdinalIgnoreCase)} {haystack.LastIndexOf("ab", 501)}");
for (int length = 0; length < 20; length++)
{
    string text = new('x', length);
    Console.Write(
        Enumerable.Range(0, length).Count(i => text == text.Remove(i, 1).Insert(i, "y"))
            + (text == new string('x', length) ? "=" : "!"));
}

Console.WriteLine();
foreach (int count in new[] { 0, 1, 2, 3 })
{
    for (StringSplitOptions options = 0; (int)options < 4; options++)
    {
        Console.Write($"[{string.Join('|', ",, a, ,b ,".Split(',', count, options))}]");
    }
}

Console.WriteLine();
Span<byte> bytes = stackalloc byte[12];
BinaryPrimitives.WriteInt16BigEndian(bytes, -2);
BinaryPrimitives.WriteSingleLittleEndian(bytes[4..], 1.5f);
MemoryMarshal.Cast<byte, int>(bytes)[2] = 0x01020304;
Console.WriteLine(
    $"{Convert.ToHexString(bytes)} {BinaryPrimitives.ReadUInt64BigEndian(bytes[1..]):X} "
    + $"{bytes[..4].Overlaps(bytes[3..])}");
Memory<int> memory = new[] { 5, 4, 3, 2, 1 }.AsMemory(1);
memory.Span[1..].Sort();
Console.WriteLine(
    $"{string.Join(' ', memory.ToArray())} {" ab ".AsMemory().Trim()} {new ArraySegment<int>([1, 2, 3], 1, 2).Sum()}");

Array grid = Array.CreateInstance(typeof(long), 2, 3);
grid.SetValue((short)7, 1, 2);
var wider = new double[3];
Array.Copy(new[] { 1, 2, 3 }, wider, 3);
var boxes = new object[2];
new int?[] { 4, null }.CopyTo(boxes, 0);
Array names = new[] { "b", "c", "a" };
Array.Sort(names);
Array.Reverse(names);
Console.WriteLine(
    $"{grid.GetValue(1, 2)} {grid.GetType()} {wider[2]} {boxes[0]} {boxes[1] is null} "
    + $"{string.Join("", (string[])names)}");
Console.WriteLine(
    StructuralComparisons.StructuralEqualityComparer.Equals(new[] { new[] { 1 } }, new[] { new[] { 1 } }));
Attempt(() => grid.SetValue("7", 0, 0));
Attempt(() => grid.SetValue(1.5, 0, 0));
Attempt(() => grid.GetValue(2, 0));
Attempt(() => Array.Copy(new object[] { 1 }, new string[1], 1));
Attempt(() => Array.Copy(new long[1], new int[1], 1));
Attempt(() => new Span<object>(new string[1]).Clear());
Attempt(() => MemoryMarshal.AsBytes(new KeyValuePair<string, int>[1].AsSpan()));
Attempt(() => Buffer.BlockCopy(new string[1], 0, new byte[8], 0, 8));
Attempt(() => new UTF8Encoding(false, true).GetString([0xC3]));

foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.BigEndianUnicode, Encoding.UTF32, Encoding.Latin1 })
{
    byte[] encoded = encoding.GetBytes("é😀\uD800");
    Console.WriteLine($"{encoding.WebName} {Convert.ToHexString(encoded)} {encoding.GetString(encoded).Length}");
}

static void Attempt(Action work)
{
    try
    {
        work();
        Console.WriteLine("done");
    }
    catch (Exception error)
    {
        Console.WriteLine(error.GetType().Name);
    }
}
