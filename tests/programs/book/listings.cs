// The short listings of the book's reference pages.
using System.Linq.Expressions;
using System.Runtime.InteropServices;
using Game;

int[] numbers = [1, 2, 3, 4];
// ANCHOR: chain
int sum = numbers.Where(n => n % 2 == 0).Select(n => n * n).Sum();
// ANCHOR_END: chain
Console.WriteLine(sum);

// ANCHOR: reflection
var orc = Activator.CreateInstance(Type.GetType("Game.Orc"), "Grub");
orc.GetType().GetProperty("Hp").SetValue(orc, 12);
var hit = orc.GetType().GetMethod("Hit").CreateDelegate<Func<int, double>>(orc);
// ANCHOR_END: reflection
Console.WriteLine(hit(3));

(int limit, Orc[] orcs) = (10, [new("Grub") { Hp = 5 }, new("Snag") { Hp = 50 }]);
// ANCHOR: tree
Expression<Func<Orc, bool>> isWeak = orc => orc.Hp < limit;
Console.WriteLine(((BinaryExpression)isWeak.Body).Left);   // orc.Hp
var weak = orcs.Where(isWeak.Compile());
// ANCHOR_END: tree
Console.WriteLine(weak.Single().Name);

// ANCHOR: lifetime
var file = new NativeFile("log.txt");   // closes its descriptor in a finalizer
int descriptor = file.Descriptor;       // the last use of `file`
Write(descriptor);                      // `file` may be finalized during this call
GC.KeepAlive(file);                     // unless this line follows
// ANCHOR_END: lifetime

var four = new Four();
Console.WriteLine(four.AsSpan().Length);

static void Write(int descriptor)
{
    GC.Collect();
    GC.WaitForPendingFinalizers();
    Console.WriteLine(NativeFile.Open.Contains(descriptor));
}

class NativeFile
{
    public static readonly HashSet<int> Open = [];

    public NativeFile(string path) => Open.Add(Descriptor = path.Length);

    ~NativeFile() => Open.Remove(Descriptor);

    public int Descriptor { get; }
}

// ANCHOR: fields
struct Four
{
    private int a, b, c, d;

    public Span<int> AsSpan() => MemoryMarshal.CreateSpan(ref a, 4);
}
// ANCHOR_END: fields

namespace Game
{
    class Orc(string name)
    {
        public string Name => name;

        public int Hp { get; set; }

        public double Hit(int damage) => Hp -= damage;
    }
}
