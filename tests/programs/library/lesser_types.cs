// Types and members that programs use now and then: old collections, shapes, zones, timers and flags of members.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Collections.Specialized;
using System.ComponentModel;
using System.Drawing;
using System.Reflection;

IList evens = new Evens { 2, 4 };
Show(() => evens.Add(5));
Show(() => evens[0] = 7);
Show(() => string.Join(',', evens.Cast<int>()));
var headers = new NameValueCollection { { "Accept", "a" }, { "accept", "b" }, { "Empty", null } };
Show(() => $"{headers["ACCEPT"]} {headers.GetValues("Empty") == null} {string.Join('/', headers.AllKeys)}");
Show(() => new StringDictionary { ["Key"] = "value" }.Keys.Cast<string>().Single());
Show(() => new StringCollection { "a" }.Add("b"));

Array keys = new[] { "b", "C", "a" }, items = new[] { 1, 2, 3 };
Array.Sort(keys, items, CaseInsensitiveComparer.Default);
Array.Reverse(items, 1, 2);
Show(() => $"{string.Concat((int[])items)} {Array.LastIndexOf(keys, "C")} {items.GetValue(1L)}");

long total = 0;
Parallel.ForEach(Partitioner.Create(0, 10, 4), part => Interlocked.Add(ref total, part.Item1 * part.Item2));
var counts = ImmutableDictionary<string, int>.Empty;
ImmutableInterlocked.AddOrUpdate(ref counts, "a", 1, (_, n) => n + 1);
Show(() => $"{total} {ImmutableInterlocked.AddOrUpdate(ref counts, "a", 1, (_, n) => n + 1)}");

var box = new Rectangle(new Point(1, 2), new Size(3, 4) * 2);
box.Inflate(1, 1);
Show(() => $"{box} {Rectangle.Intersect(box, new(5, 5, 9, 9))} {box.Contains(8, 2)} {box.Size} {(PointF)box.Location}");
Show(() => $"{Point.Round(new PointF(1.5f, 2.5f)) + new Size(1, 1)} {RectangleF.Union(box, new(0, 0, .5f, 1))}");

var zone = TimeZoneInfo.CreateCustomTimeZone("Plus", TimeSpan.FromHours(5.5), "Plus five and a half", "P");
var noon = new DateTime(2024, 2, 29, 12, 0, 0, 1, 2, DateTimeKind.Utc);
Show(() => $"{TimeZoneInfo.ConvertTimeFromUtc(noon, zone):O} {TimeZoneInfo.ConvertTime((DateTimeOffset)noon, zone):O}");
Show(() => TimeZoneInfo.ConvertTimeToUtc(noon, zone));
Show(() => TimeZoneInfo.FindSystemTimeZoneById("Nowhere/Town"));
Show(() => $"{noon.ToOADate()} {DateTime.FromOADate(-1.25):s} {new DateTime(1899, 12, 29, 6, 0, 0).ToOADate()}");
Show(() => $"{double.SinPi(3)} {double.CosPi(0.5)} {double.CosPi(-1)} {float.TanPi(0.25f)} {new IntPtr(7).ToInt32()}");

using var ticked = new SemaphoreSlim(0);
using var timer = new System.Timers.Timer(1) { AutoReset = false };
timer.Elapsed += (_, _) => ticked.Release();
timer.Start();
ticked.Wait();
Show(() => timer.Enabled);

PropertyInfo size = typeof(Derived).GetProperty("Size");
Show(() => $"{size.GetCustomAttributes(true).Length} {size.GetCustomAttribute<DefaultValueAttribute>().Value}");
Show(() => $"{size.GetMethod.Attributes}; {typeof(Base).GetField("Limit").Attributes}");
Show(() => typeof(Evens).Attributes & (TypeAttributes.VisibilityMask | TypeAttributes.Sealed));
Show(() => typeof(Nullable<>).GetGenericArguments()[0].GetGenericParameterConstraints().Single());
Show(() => Delegate.CreateDelegate(typeof(Func<int>), null, typeof(Base).GetMethod("Make")).DynamicInvoke());
Show(() => Delegate.CreateDelegate(typeof(Func<string>), null, typeof(Base).GetMethod("Name")).DynamicInvoke());

static void Show(Func<object> work)
{
    try
    {
        Console.WriteLine(work());
    }
    catch (Exception error)
    {
        Console.WriteLine(error.GetType().Name);
    }
}

sealed class Evens : CollectionBase
{
    public void Add(int value) => List.Add(value);

    protected override void OnInsertComplete(int index, object value) => Check(value);

    protected override void OnSetComplete(int index, object oldValue, object newValue) => Check(newValue);

    private static void Check(object value) => ArgumentOutOfRangeException.ThrowIfNotEqual((int)value % 2, 0);
}

class Base
{
    public const int Limit = 3;

    [DefaultValue(typeof(decimal), "1.5")]
    public virtual decimal Size => 1;

    public static int Make() => Limit;

    public static string Name(string text) => text ?? "none";
}

class Derived : Base
{
    public override decimal Size => 2;
}
