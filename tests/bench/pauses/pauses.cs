// Shows whether pauses grow with the heap. It fills the heap with one shape of data, then replaces parts of it in short
// steps, and reports the longest step. Usage: pauses.cs [SHAPE [MEGABYTES]]
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;

sealed class Node
{
    public const int Size = 64;

    public Node Next;
    public object Other;
    public long A, B, C, D, E;

    public static Node Chain(int length)
    {
        Node first = null;
        for (int i = 0; i < length; i++)
            first = new Node { Next = first };
        return first;
    }
}

// Live data in units of a kilobyte, of which each step replaces one.
abstract class Shape
{
    protected const int NodesPerUnit = 1024 / Node.Size;

    protected readonly Random random = new Random(1);

    public abstract void Replace(int unit);

    public virtual void Step(int units) => Replace(random.Next(units));
}

// Short lists in a table, as in a cache.
class Cache : Shape
{
    protected readonly Node[] entries;

    public Cache(int units)
    {
        entries = new Node[units];
    }

    public override void Replace(int unit) => entries[unit] = Node.Chain(NodesPerUnit);
}

// One array that refers to every object.
sealed class Wide : Shape
{
    readonly Node[] nodes;

    public Wide(int units)
    {
        nodes = new Node[units * NodesPerUnit];
    }

    public override void Replace(int unit)
    {
        for (int i = 0; i < NodesPerUnit; i++)
            nodes[unit * NodesPerUnit + i] = new Node();
    }
}

// One list, used as a queue, which a marker can only follow link by link.
sealed class LongList : Shape
{
    Node head = new Node();
    Node tail;

    public LongList()
    {
        tail = head;
    }

    public override void Replace(int unit)
    {
        for (int i = 0; i < NodesPerUnit; i++)
            tail = tail.Next = new Node();
    }

    public override void Step(int units)
    {
        Replace(0);
        for (int i = 0; i < NodesPerUnit; i++)
            head = head.Next;
    }
}

// Each step also swaps references between old objects all over the heap.
sealed class Mutation(int units) : Cache(units)
{
    public override void Step(int units)
    {
        base.Step(units);
        for (int swap = 0; swap < 4; swap++)
        {
            Node left = entries[random.Next(units)], right = entries[random.Next(units)];
            (left.Next, right.Next) = (right.Next, left.Next);
        }
    }
}

// One unit in sixteen holds a pinned buffer.
sealed class Pins(int units) : Cache(units)
{
    readonly GCHandle[] pins = new GCHandle[units / 16 + 1];

    public override void Replace(int unit)
    {
        base.Replace(unit);
        if (unit % 16 != 0)
            return;
        ref GCHandle pin = ref pins[unit / 16];
        if (pin.IsAllocated)
            pin.Free();
        pin = GCHandle.Alloc(new byte[32], GCHandleType.Pinned);
    }
}

// One unit in four holds an object with a finalizer.
sealed class Finalizers(int units) : Cache(units)
{
    public override void Replace(int unit)
    {
        base.Replace(unit);
        if (unit % 4 == 0)
            entries[unit].Other = new Resource();
    }

    sealed class Resource
    {
        static int released;

        ~Resource() => released++;
    }
}

static class Program
{
    const int LeastSteps = 500_000;

    static void Main(string[] args)
    {
        int units = (args.Length > 1 ? int.Parse(args[1]) : 500) * 1024;
        Shape shape = (args.Length > 0 ? args[0] : "cache") switch
        {
            "cache" => new Cache(units),
            "wide" => new Wide(units),
            "list" => new LongList(),
            "mutation" => new Mutation(units),
            "pins" => new Pins(units),
            "finalizers" => new Finalizers(units),
            _ => throw new ArgumentException("The shapes are cache, wide, list, mutation, pins and finalizers."),
        };
        for (int unit = 0; unit < units; unit++)
            shape.Replace(unit);

        // Two collections of the old generation must end, so that one is seen from its start.
        int lastCollection = GC.CollectionCount(2) + 2, steps = 0, slowSteps = 0;
        long began = Stopwatch.GetTimestamp(), previous = began, longest = 0;
        while (steps < LeastSteps || GC.CollectionCount(2) < lastCollection)
        {
            for (int i = 0; i < 1000; i++, steps++)
            {
                shape.Step(units);
                long now = Stopwatch.GetTimestamp();
                longest = Math.Max(longest, now - previous);
                slowSteps += now - previous > Stopwatch.Frequency / 250 ? 1 : 0;
                previous = now;
            }
        }

        Console.WriteLine("done");
        Console.Error.WriteLine($"max_pause_ms={longest * 1e3 / Stopwatch.Frequency:F2}");
        Console.Error.WriteLine($"steps_over_4_ms={slowSteps}");
        Console.Error.WriteLine($"step_us={(previous - began) * 1e6 / Stopwatch.Frequency / steps:F2}");
        Console.Error.WriteLine($"resident_mb={Environment.WorkingSet >> 20}");
        GC.KeepAlive(shape);
    }
}
