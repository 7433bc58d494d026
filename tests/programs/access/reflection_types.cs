// Names, generic definitions and constructed types, and the members that each set of flags finds.
using System.Reflection;

Type[] types = [typeof(Box<>), typeof(Box<int>.Lid<string>), typeof(int[][,]), typeof(int).MakeByRefType(), typeof(Box<>).GetGenericArguments()[0], typeof(void)];
foreach (var type in types)
{
    Console.WriteLine($"{type.Name} | {type} | {type.BaseType} | {type.ContainsGenericParameters} {type.IsNested} {type.IsSealed} {type.IsClass}");
}

Console.WriteLine($"{typeof(Box<>).FullName} {typeof(List<int>).FullName}");
Console.WriteLine($"{typeof(Box<>).MakeGenericType(typeof(int)) == typeof(Box<int>)} {typeof(Box<int>).GetGenericTypeDefinition() == typeof(Box<>)}");
Console.WriteLine($"{typeof(Box<>).GetField("Items").FieldType} {typeof(Box<int>).GetField("Items").FieldType} {typeof(Box<>).GetField("Next").FieldType == typeof(Box<>)}");
Console.WriteLine($"{typeof(Box<int>).GetMethod("Map")} / {typeof(Box<int>).GetMethod("Map").MakeGenericMethod(typeof(string))}");
Console.WriteLine($"{Type.GetType("Box`1[[System.Int32]][]")} {Type.GetType("System.Collections.Generic.Dictionary`2[System.String,System.Int32]")}");
Console.WriteLine($"{typeof(int?).IsAssignableFrom(typeof(int))} {typeof(IEnumerable<object>).IsAssignableFrom(typeof(string[]))} {typeof(object).IsAssignableFrom(typeof(IDisposable))}");
Try(() => typeof(Box<>).MakeGenericType(typeof(object)));
Try(() => typeof(Box<>).MakeGenericType(typeof(int), typeof(int)));
Try(() => typeof(Box<int>).MakeGenericType(typeof(int)));
Try(() => typeof(List<>).MakeGenericType(typeof(Span<int>)));

const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;
Show(typeof(Derived).GetFields(Any | BindingFlags.Instance));
Show(typeof(Derived).GetFields(Any | BindingFlags.Static));
Show(typeof(Derived).GetFields(Any | BindingFlags.Static | BindingFlags.FlattenHierarchy));
Show(typeof(Derived).GetMethods().Where(method => method.DeclaringType != typeof(object)));
Show(typeof(Derived).GetProperties());
Show(typeof(Derived).GetEvents());
Console.WriteLine($"{typeof(Derived).GetMethod("Speak").GetBaseDefinition().DeclaringType} {typeof(Derived).GetMethod("Add", [typeof(short)])}");
Console.WriteLine($"{typeof(Derived).GetField("OWN", BindingFlags.IgnoreCase | BindingFlags.Public | BindingFlags.Instance)}");
Try(() => typeof(Derived).GetMethod("Add"));
Console.WriteLine($"{typeof(Derived).GetMethod("Speak").GetCustomAttribute<NoteAttribute>().Values[1]} {typeof(Derived).IsDefined(typeof(LocalAttribute), true)}");
Console.WriteLine($"{typeof(IMaker<>).GetGenericArguments()[0].GenericParameterAttributes} {Maker.Whoami()}");
Console.WriteLine(typeof(Maker).GetInterfaceMap(typeof(IMaker<Base>)).TargetMethods[0].ReturnParameter.ParameterType);
Console.WriteLine($"{typeof(Base).CustomAttributes.Last().AttributeType} {typeof(Base).GetTypeInfo().DeclaredFields.Count()}");
Try(() => Enum.ToObject(typeof(Box<>.Side), 8));

static void Show(IEnumerable<MemberInfo> members) =>
    Console.WriteLine(string.Join(", ", members.Select(member => $"{member.DeclaringType}:{member}").Order(StringComparer.Ordinal)));

static void Try(Func<object> make)
{
    try
    {
        Console.WriteLine(make());
    }
    catch (Exception exception)
    {
        Console.WriteLine(exception.GetType().Name);
    }
}

class Box<T> where T : IComparable<T>
{
    public List<T> Items;
    public Box<T> Next;

    public TResult Map<TResult>(Func<T, TResult> map, out int count) => throw new NotSupportedException();

    public enum Side : long { }

    public struct Lid<TLabel> { }
}

class NoteAttribute(params object[] values) : Attribute
{
    public object[] Values => values;
}

[AttributeUsage(AttributeTargets.Class, Inherited = false)]
class LocalAttribute : Attribute { }

[Local]
class Base
{
    public const long Limit = 3;
    protected int shared;
    int hidden;

    public event Action Changed { add { } remove { } }

    public virtual int Size => hidden;

    [Note(1, DayOfWeek.Friday, "x")]
    public virtual void Speak() { }
}

class Derived : Base
{
    public int Own;
    static string cache;

    public override int Size => 1;

    public string this[int index] => cache;

    public override void Speak() { }

    public void Add(int value) { }

    public void Add(double value) { }
}

interface IMaker<out T> where T : class, new() { T Make(); }

class Maker : IMaker<Base>
{
    Base IMaker<Base>.Make() => null;

    public static string Whoami() => MethodBase.GetCurrentMethod().Name;
}
