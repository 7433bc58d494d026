// What scripts can ask of the collector, and the handles that follow objects through collections.
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

int before = GC.CollectionCount(2);
var survivor = new object();
GC.Collect();
GC.Collect();
Console.WriteLine($"{GC.CollectionCount(2) >= before + 2} {GC.GetGeneration(survivor)} {GC.GetGCMemoryInfo().Index > 0}");

long allocated = GC.GetAllocatedBytesForCurrentThread();
var big = new byte[1 << 20];
Console.WriteLine($"{GC.GetAllocatedBytesForCurrentThread() - allocated >= big.Length} {GC.GetTotalMemory(true) >= big.Length}");
GC.KeepAlive(big);

Console.WriteLine($"{GC.TryStartNoGCRegion(1 << 20)} {GCSettings.LatencyMode}");
GC.EndNoGCRegion();
Try(GC.EndNoGCRegion);
Console.WriteLine(GC.WaitForFullGCApproach(0));

var handle = GCHandle.Alloc(new string('k', 4));
GC.Collect();
Console.WriteLine(GCHandle.FromIntPtr(GCHandle.ToIntPtr(handle)).Target);
Try(() => handle.AddrOfPinnedObject());
handle.Free();
Try(() => handle.Free());
Try(() => GCHandle.Alloc(new string[1], GCHandleType.Pinned));

var table = new ConditionalWeakTable<object, object[]>();
table.Add(survivor, ["kept"]);
var dependent = AddCycles(table);
GC.Collect();
Console.WriteLine($"{dependent.IsAlive} {table.Count()} {table.GetValue(survivor, _ => null)[0]} {table.Remove(survivor)} {table.Count()}");

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference AddCycles(ConditionalWeakTable<object, object[]> table)
{
    object[] value = null;
    for (int i = 0; i < 50; i++)
    {
        var key = new object();
        table.Add(key, value = [key]);
    }

    return new WeakReference(value);
}

static void Try(Action action)
{
    try
    {
        action();
    }
    catch (Exception exception)
    {
        Console.WriteLine(exception.GetType().Name);
    }
}
