using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

class required; // CS9029
class @file;
enum Reserved { value__ } // CS0076

record Parent;

record Child : Parent
{
    protected Child(Child other) { } // CS8868
    public sealed override int GetHashCode() => 0; // CS8870
}

record struct Sized(int Size)
{
    public Sized(string text) : this() { } // CS8982
}

class Needy
{
    [SetsRequiredMembers] public Needy() { }
    public Needy(int size) : this() { } // CS9039
}

partial struct Halves
{
    public readonly partial void Look();
    public partial void Look() { } // CS8663
    public partial void Take(params int[] items);
    public partial void Take(int[] items) { } // CS0758
    public partial (int Left, int Right) Split();
    public partial (int Low, int High) Split() => default; // CS8142
    int Lone { readonly get => 0; } // CS8664
    protected class Inner; // CS0666
}

static class Blocks
{
    extension(int number)
    {
        public void Shadow(int number) { } // CS9290
        public int Settable { get => 0; init { } } // CS9304
        public void operator +=(string text) { } // CS9322
        public static implicit operator string(int value) => ""; // CS9282
    }

    extension<T>(string text)
    {
        public int Unused => 0; // CS9295
    }

    extension(int number = 1) { } // CS9284
    extension(Math math) { } // CS0721
}

class Operators
{
    public static Operators operator %(Operators left, Operators right) => left;
    public static Operators operator checked %(Operators left, Operators right) => left; // CS9023
}

class Parameters
{
    void Plain([UnscopedRef] int value) { } // CS9063
    void Both([UnscopedRef] scoped ref int value) { } // CS9066
    void Spelled([ParamArray] int[] values) { } // CS0674
    void Quoted(int value, [CallerArgumentExpression("value")] int text = 0) { } // CS8959
    void Handled([InterpolatedStringHandlerArgument("absent")] DefaultInterpolatedStringHandler handler) { } // CS8945
    [OverloadResolutionPriority(1)] public override string ToString() => ""; // CS9261
    [System.Diagnostics.Conditional("NOT ONE")] void Traced() { } // CS0633
    [IndexerName("Cell")] int NoIndexer => 0; // CS0415
}

interface ISummer
{
    int Sum(int[] values);
}

class Summer : ISummer
{
    int ISummer.Sum(params int[] values) => 0; // CS0466
}

abstract class Twins<T>
{
    public virtual void Take(T value) { }
    public virtual void Take(int value) { }
}

class Collided : Twins<int>
{
    public override void Take(int value) { } // CS0462
}
