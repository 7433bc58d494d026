abstract class Base
{
    protected int Guarded;
    private void Hidden() { }
    public abstract void Abstract();
    public static void Static() { }
    public void Instance() { }
    public int Property { get; private set; }
    public int WriteOnly { set { } }
    public event Action Changed;
    public class Nested { }
}

class Derived : Base
{
    int seed = 1;
    int copy = seed; // CS0236
    private Derived(string name) { }
    public Derived(int number) { }

    public override void Abstract()
    {
        base.Abstract(); // CS0205
        Hidden(); // CS0122
        Base other = this;
        other.Guarded = 1; // CS1540
        other.Static(); // CS0176
        Base.Instance(); // CS0120
        Changed(); // CS0070
        Property = 1; // CS0272
        var read = WriteOnly; // CS0154
        var nested = other.Nested; // CS0572 CS0119
        Property(); // CS1955
        get_Property(); // CS0571
    }

    static void Shared()
    {
        Instance(); // CS0120
        var self = this; // CS0026
    }
}

static class Program
{
    static void One(int first) { }
    static void Two(int first, int second = 0) { }
    static void Either(int first, long second) { }
    static void Either(long first, int second) { }
    static void ByRef(ref int value) { }
    static void Output(out int value) => value = 0;
    static T Make<T>() => default;
    static void Same<T>(T first, T second) { }
    static void Value<T>(T value) where T : struct { }
    static void Many(params int[] values) { }
    static void Shout(this string text) { }
    static void Apply(Func<int, int> function) { }

    static void Main()
    {
        int number = 0;
        long wide = 0;
        One(); // CS7036
        One(1, 2); // CS1501
        One("text"); // CS1503
        One(frist: 1); // CS1739
        Two(1, first: 2); // CS1744
        Two(second: 1, 2); // CS8323
        Either(1, 1); // CS0121
        Either(1); // CS1501
        ByRef(number); // CS1620
        ByRef(ref wide); // CS1503
        ByRef(ref 1); // CS1510
        One(ref number); // CS1615
        Output(ref number); // CS1620
        Make(); // CS0411
        Make<int, int>(); // CS0305
        One<int>(1); // CS0308
        Same(1, "one"); // CS0411
        Value("text"); // CS0453
        Many(1, "two"); // CS1503
        number.Shout(); // CS1929
        number.Missing(); // CS1061
        int.Missing(); // CS0117
        number(); // CS0149
        Missing(); // CS0103
        Apply((x, y) => x); // CS1593
        Apply(x => x.Missing); // CS1061
        Apply(x => "text"); // CS0029 CS1662
        Apply(x => { }); // CS1643
        Apply((string x) => 1); // CS1661 CS1678
        Apply(async x => x); // CS4010
        Action action = () => 1; // CS0201
        Action block = () => { return 1; }; // CS8030
        action(1); // CS1593
        new List<int>().Select(x => x.Missing); // CS1061
        new List<int>().Count.Length(); // CS1061
        var count = new List<int>().Add.Count; // CS0119
        new Base(); // CS0144
        new Derived(); // CS7036
        new Derived("name"); // CS0122
        new Derived(1) { Missing = 1 }; // CS0117
        new Derived(1) { 1 }; // CS1922
        new Action(1); // CS0149
        var type = Base; // CS0119
        var space = System; // CS0118
        var name = nameof(1); // CS8081
        var indexed = number[0]; // CS0021
        var rank = (new int[1])[0, 0]; // CS0022
        var negative = new int[-1]; // CS0248
        var length = new int[2] { 1 }; // CS0847
        var anonymous = new { number + 1 }; // CS0746
        var twice = new { number, number = 1 }; // CS0833
        number + 1; // CS0201
        await Task.Delay(1); // CS4033
    }
}
