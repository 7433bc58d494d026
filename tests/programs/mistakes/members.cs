class Clashes<T>
{
    int size;
    void size(int scale) { } // CS0102
    void Twice(int? value) { }
    void Twice(Nullable<int> value) { } // CS0111
    void Pass(ref int value) { }
    void Pass(in int value) { } // CS0663
    int Clashes; // CS0542
    int T; // CS0102
}

public class Exposing
{
    class Secret { }
    protected class Family { }

    public Secret Field; // CS0052
    public List<Secret> Many() => null; // CS0050
    internal void Take(Family family) { } // CS0051
    protected Family ForHeirs() => null;
}

static class Helpers
{
    int instance; // CS0708
    static Helpers Make() => null; // CS0722
    static void Second(int first, this int second) { } // CS1100
}

readonly struct Frozen
{
    int thawed; // CS8340
    int Settable { get; set; } // CS8341
}

class Money
{
    public static bool operator <(Money left, Money right) => true; // CS0216
    public static int operator +(int left, int right) => 0; // CS0563
    public static implicit operator object(Money money) => null; // CS0553
    public static Money operator checked -(Money money) => money; // CS9025
}

interface ISource<out T>
{
    T Next();
    void Watch(Action<T> watcher);
    void Put(T item); // CS1961
}

partial class Halves
{
    public partial int Size { get; set; }
    public partial int Size { get => 0; } // CS9252
    public partial void Promised(); // CS8795
    partial void Optional();
    partial void Unannounced() { } // CS0759
}

class Waiting
{
    async int Count() => 1; // CS1983
}

file class Local { }

class Leaking
{
    Local local; // CS9051
}
