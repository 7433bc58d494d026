// MemoryMarshal.CreateSpan over consecutive fields, which is how fixed buffers were written before inline arrays.
using System.Runtime.InteropServices;

var local = new Four<int>();
for (int round = 0; round < 300_000; round++)
{
    local[round & 3] += round & 7;
    local.Last ^= 1;
}
Console.WriteLine($"{string.Join(",", local.AsSpan().ToArray())} {local.Last}");

var holder = new Holder();
for (int i = 0; i < 4; i++)
{
    holder.Names[i] = "name" + i;
}
GC.Collect();
Console.WriteLine($"{string.Join(",", holder.Names.AsSpan().ToArray())} {holder.Names.Last}");

var points = new Point[] { new() { Tag = 9, X = 1, Y = 2, Z = 3 } };
for (int length = 0; length <= 3; length++)
{
    Console.WriteLine(string.Join(",", MemoryMarshal.CreateReadOnlySpan(in points[0].X, length).ToArray()));
}
MemoryMarshal.CreateSpan(length: 2, reference: ref points[0].Y).Fill(7);
Console.WriteLine($"{points[0].Tag} {points[0].X} {points[0].Y} {points[0].Z}");

long single = 5;
MemoryMarshal.CreateSpan(ref single, 1)[0]++;
Console.WriteLine(single);

struct Four<T>
{
    private T first, second, third;
    public T Last;

    public ref T this[int index] => ref AsSpan()[index];

    public Span<T> AsSpan() => MemoryMarshal.CreateSpan(ref first, 4);
}

struct Point
{
    public byte Tag;
    public float X, Y, Z;
}

class Holder
{
    public Four<string> Names;
}
