abstract class Shape
{
    public abstract double Area { get; }
    public virtual Shape Copy() => this;
    public virtual void Move((int X, int Y) offset) { }
    protected virtual void Draw() { }
    public void Name() { }
    public sealed override string ToString() => "shape";
}

class Unfinished : Shape { } // CS0534

class Circle : Shape
{
    public override double Area => 3;
    public override Circle Copy() => this;
    public override void Move((int Left, int Top) offset) { } // CS8139
    public override void Draw() { } // CS0507
    public override void Name() { } // CS0506
    public override void Spin() { } // CS0115
    public override string ToString() => "circle"; // CS0239
    public override long GetHashCode() => 1; // CS0508
    public abstract void Later(); // CS0513
    virtual void Secret() { } // CS0621
}

interface IStore
{
    int Count { get; set; }
    void Put<T>(T item) where T : class;
    void Clear() { }
}

class Empty : IStore { } // CS0535

class Hidden : IStore // CS0737
{
    public int Count { get; set; }
    void Put<T>(T item) where T : class { }
}

class Loose : IStore
{
    public int Count { get; set; }
    public void Put<T>(T item) { } // CS0425
    void IStore.Take() { } // CS0539
    void IDisposable.Dispose() { } // CS0540
}

interface IBase { void Run(); }
interface IQuick : IBase { void IBase.Run() { } }
interface ISlow : IBase { void IBase.Run() { } }
interface IStrict : IQuick { abstract void IBase.Run(); }

class Settled : IQuick { }
class Torn : IQuick, ISlow { } // CS8705
class Obliged : IStrict { } // CS0535

class Wide
{
    public virtual object Value { get; set; }
}

class Narrow : Wide
{
    public override string Value => "";
}

class NarrowSetter : Narrow
{
    public override string Value { get => ""; set { } } // CS1715
}
