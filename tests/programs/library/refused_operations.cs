// These compile, so that a library which mentions them can be used, and throw where .NET would go ahead.
using System.Diagnostics;
using System.Reflection;
using System.Runtime.InteropServices;

Attempt(() => Process.Start("no-such-program", "argument"));
Attempt(() => Process.Start(new ProcessStartInfo("no-such-program") { CreateNoWindow = true }));
Attempt(() => Assembly.LoadFile("/no-such-plugin.dll"));

var pair = new Pair();
int tooMany = args.Length + 3;
Attempt(() => MemoryMarshal.CreateSpan(ref pair.First, tooMany).Clear());
Attempt(() => MemoryMarshal.CreateSpan(ref pair.First, -tooMany).Clear());
Viewer view = MemoryMarshal.CreateSpan;
Attempt(() => view(ref pair.First, 2).Clear());

static void Attempt(Action action)
{
    try
    {
        action();
        Console.WriteLine("allowed");
    }
    catch (Exception error)
    {
        Console.WriteLine(error.GetType().Name);
    }
}

delegate Span<int> Viewer(ref int first, int length);

struct Pair
{
    public int First, Second;
}
