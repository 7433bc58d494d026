using System.Linq.Expressions;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

// ANCHOR: ways
var gauge = new Gauge();
int direct = gauge.Read();                                                  // 1. directly
int accessed = Accessors.get_Level(gauge);                                  // 2. by an accessor

var level = typeof(Gauge).GetProperty("Level", BindingFlags.Instance | BindingFlags.NonPublic);
int reflected = (int)level.GetValue(gauge);                                 // 3. by reflection

var method = new DynamicMethod("Level", typeof(int), [typeof(Gauge)]);      // 4. by emitted IL
var il = method.GetILGenerator();
il.Emit(OpCodes.Ldarg_0);
il.Emit(OpCodes.Call, level.GetMethod);
il.Emit(OpCodes.Ret);
var emitted = method.CreateDelegate<Func<Gauge, int>>();

var self = Expression.Parameter(typeof(Gauge));                             // 5. by an expression tree
var compiled = Expression.Lambda<Func<Gauge, int>>(Expression.Property(self, level), self).Compile();
// ANCHOR_END: ways

Console.WriteLine($"{direct} {accessed} {reflected} {emitted(gauge)} {compiled(gauge)}");

// ANCHOR: gauge
class Gauge
{
    int Level { get; set; } = 7;

    public int Read() => Level;
}

static class Accessors
{
    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    public static extern int get_Level(Gauge gauge);
}
// ANCHOR_END: gauge
