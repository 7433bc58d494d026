// Calling, constructing and binding by reflection, and a serialiser that is built on them.
using System.Collections;
using System.Reflection;

var type = typeof(Shop);
var shop = (Shop)Activator.CreateInstance(type, "corner", 1, 2, 3);
Console.WriteLine($"{shop.Name} {type.GetMethod("Price").Invoke(shop, [(byte)2, Type.Missing])} {type.GetMethod("Price").Invoke(shop, [null, 1m])}");
object[] swapped = [1, 2];
type.GetMethod("Swap").MakeGenericMethod(typeof(int)).Invoke(null, swapped);
Console.WriteLine($"{swapped[0]} {swapped[1]} {type.InvokeMember("Name", BindingFlags.GetProperty, null, shop, null)}");
Try(() => type.GetMethod("Swap").Invoke(null, swapped));
Try(() => type.GetMethod("Price").Invoke("shop", [1, 1m]));
Try(() => type.GetMethod("Price").Invoke(shop, [1L, 1m]));
Try(() => type.GetMethod("Fail").Invoke(shop, null));
Try(() => type.GetMethod("Fail").Invoke(shop, BindingFlags.DoNotWrapExceptions, null, null, null));
Try(() => Activator.CreateInstance(typeof(IDisposable)));
Try(() => Activator.CreateInstance(typeof(int?)) ?? Activator.CreateInstance(typeof(Point)));

object point = new Point();
typeof(Point).GetMethod("Move").Invoke(point, [4]);
typeof(Point).GetField("Y").SetValue(point, 9);
Console.WriteLine($"{point} {type.GetField("Tax").GetValue(null)} {typeof(DayOfWeek).GetField("Friday").GetRawConstantValue()}");
Try(() => { type.GetField("Tax").SetValue(null, 1m); return "set"; });

var name = type.GetProperty("Name").GetMethod;
Console.WriteLine($"{name.CreateDelegate<Func<Shop, object>>()(shop)} {name.CreateDelegate<Func<string>>(shop)()} {name.CreateDelegate<Func<Shop, string>>().Method.Name}");
Console.WriteLine(typeof(object).GetMethod("ToString").CreateDelegate<Func<string>>(point)());
Console.WriteLine(typeof(string).GetMethod("Concat", [typeof(string), typeof(string)]).CreateDelegate<Func<string, string>>("closed ")("over"));
Console.WriteLine(typeof(Func<int>).GetMethod("Invoke").CreateDelegate<Func<int>>(() => 5)());
Console.WriteLine(typeof(int?).GetMethod("GetValueOrDefault", []).Invoke(6, null));
Try(() => name.CreateDelegate<Func<string, string>>());
Try(() => name.CreateDelegate<Func<int>>(shop));

var order = new Parcel<Parcel<Point>> { Label = "outer", Items = [new() { Label = "inner", Items = [new Point { X = 1, Y = 2 }] }] };
var tokens = new Queue<string>();
Write(order, tokens);
Console.WriteLine(string.Join(" ", tokens));
var copy = (Parcel<Parcel<Point>>)Read(order.GetType(), tokens);
Console.WriteLine($"{copy.Label} {copy.Items[0].Label} {copy.Items[0].Items[0]}");

static void Write(object value, Queue<string> tokens)
{
    if (value is IConvertible)
    {
        tokens.Enqueue(value.ToString());
        return;
    }

    var parts = value is IList list ? list.Cast<object>().Prepend(list.Count) : value.GetType().GetFields().Select(field => field.GetValue(value));
    foreach (object part in parts)
    {
        Write(part, tokens);
    }
}

static object Read(Type type, Queue<string> tokens)
{
    if (typeof(IConvertible).IsAssignableFrom(type))
    {
        return Convert.ChangeType(tokens.Dequeue(), type);
    }

    object value = Activator.CreateInstance(type);
    for (int count = value is IList ? int.Parse(tokens.Dequeue()) : 0; count > 0; count--)
    {
        type.GetMethod("Add").Invoke(value, [Read(type.GenericTypeArguments[0], tokens)]);
    }

    Array.ForEach(type.GetFields(), field => field.SetValue(value, Read(field.FieldType, tokens)));
    return value;
}

static void Try(Func<object> make)
{
    try
    {
        Console.WriteLine(make());
    }
    catch (Exception exception)
    {
        Console.WriteLine($"{exception.GetType().Name} {exception.InnerException?.Message}".TrimEnd());
    }
}

class Shop(string name, params int[] shelves)
{
    public const decimal Tax = 0.25m;

    public string Name => name + shelves.Length;

    public static void Swap<T>(ref T left, ref T right) => (left, right) = (right, left);

    public decimal Price(int count, decimal each = 1.5m) => count * each;

    public void Fail() => throw new FormatException("closed");
}

struct Point
{
    public int X, Y;

    public void Move(int by) => X += by;

    public override string ToString() => $"({X}, {Y})";
}

class Parcel<T>
{
    public string Label;
    public List<T> Items;
}
