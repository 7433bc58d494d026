// Interface dispatch and casts where variance, defaults, generics and arrays meet.
using System.Collections;

object[] values = [new string[1], new int[1], new Shade[1], new int[1, 1], new List<string>(), (Func<string>)(() => ""), 5, Shade.Dark];
foreach (object value in values)
{
    Console.WriteLine(
        $"{value.GetType().Name}: {value is object[]} {value is uint[]} {value is IList<object>} {value is IEnumerable<object>} " +
        $"{value is IReadOnlyList<int>} {value is Func<object>} {value is IComparable} {value is int?} {value is IEnumerable}");
}

IList<object> view = new[] { "a", "b" };
Console.WriteLine($"{view.Count} {view[1]} {view.IndexOf("b")} {view.IsReadOnly}");
Try(() => view[0] = 1);
Try(() => view.Add("c"));

Console.WriteLine($"{((ISource<object>)new Twice()).Take()} {((ISource<Exception>)new Twice()).Take().GetType().Name}");
Console.WriteLine($"{((IGreeter)new Plain()).Greet()} {((IGreeter)new Loud()).Greet()} {((IGreeter)new Tiny()).Greet()}");
Console.WriteLine($"{((IGreeter)new Overriding()).Greet()} {((IGreeter)new Hiding()).Greet()} {((IGreeter)new Again()).Greet()}");

Mapper mapper = new DeepMapper();
Console.WriteLine($"{mapper.Name<int>()} {mapper.Name<List<string>>()} {((IMapper)mapper).Name<Shade>()}");
Console.WriteLine($"{Unit<Metre>()} {Unit<Second>()}");
object deep = new Level9();
Console.WriteLine($"{deep is Level8} {deep is Level2} {(object)new Level7() is Level8}");

Console.WriteLine($"{new Pair(1, "a").Equals(new Pair(1, "a"))} {new Pair(1, "a").Equals(new Pair(1, null))} {new Pair(1, "a").Equals(1)}");
Console.WriteLine(new Pair(2, "b").GetHashCode() == new Pair(2, new string('b', 1)).GetHashCode());

static string Unit<T>() where T : IUnit => T.Symbol;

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

enum Shade { Light, Dark }

struct Pair(int number, string text)
{
    public int Number = number;
    public string Text = text;
}

interface ISource<out T> { T Take(); }

class Twice : ISource<string>, ISource<FormatException>
{
    string ISource<string>.Take() => "text";
    FormatException ISource<FormatException>.Take() => new();
}

interface IGreeter { string Greet() => "default"; }
interface ILoudGreeter : IGreeter { string IGreeter.Greet() => "LOUD"; }
class Plain : IGreeter { }
class Loud : Plain, ILoudGreeter { }
struct Tiny : IGreeter { }
class Virtual : IGreeter { public virtual string Greet() => "virtual"; }
class Overriding : Virtual { public override string Greet() => "override"; }
class Hiding : Virtual { public new string Greet() => "hidden"; }
class Again : Virtual, IGreeter { public new string Greet() => "again"; }

interface IMapper { string Name<T>(); }
class Mapper : IMapper { public virtual string Name<T>() => "base"; }
class DeepMapper : Mapper { public override string Name<T>() => typeof(T).Name; }

interface IUnit { static virtual string Symbol => "?"; }
struct Metre : IUnit { public static string Symbol => "m"; }
class Second : IUnit { }

class Level1 { }
class Level2 : Level1 { }
class Level3 : Level2 { }
class Level4 : Level3 { }
class Level5 : Level4 { }
class Level6 : Level5 { }
class Level7 : Level6 { }
class Level8 : Level7 { }
class Level9 : Level8 { }
