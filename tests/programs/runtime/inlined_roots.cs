// What a method kept in its frame dies when it returns, even if it was inlined into a caller that goes on.
using System.Runtime.CompilerServices;

var watched = new WeakReference(null);
int survivors = 0;
for (int round = 0; round < 3; round++)
{
    Use(watched);
    GC.Collect();
    survivors += watched.IsAlive ? 1 : 0;
}

Console.WriteLine(survivors);

[MethodImpl(MethodImplOptions.AggressiveInlining)]
static void Use(WeakReference watched)
{
    (object, int) pair = default;
    Fill(ref pair, watched);
}

[MethodImpl(MethodImplOptions.NoInlining)]
static void Fill(ref (object, int) pair, WeakReference watched) => watched.Target = pair.Item1 = new object();
