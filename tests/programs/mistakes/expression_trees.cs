using System.Linq.Expressions;

class Trees : Base
{
    int count;
    ref int Count => ref count;

    static void Take<T>(Expression<Func<string, T>> tree) { }
    static int Sum(int a, int b) => a + b;

    void Block() => Take(s => { return s; }); // CS0834
    void Assignment() => Take(s => count = 1); // CS0832
    void Increment() => Take(s => count++); // CS0832
    void Propagation() => Take(s => s?.Length); // CS8072
    void Pattern() => Take(s => s is { Length: 1 }); // CS8122
    void Tuple() => Take(s => (s, 1)); // CS8143
    void Switch() => Take(s => count switch { 0 => 1, _ => 2 }); // CS8514
    void Throw() => Take(s => s ?? throw new Exception()); // CS8188
    void Declaration() => Take(s => int.TryParse(s, out int number)); // CS8198
    void Grid() => Take(s => new[,] { { s } }); // CS0838
    void Indexer() => Take(s => new Dictionary<string, int> { [s] = 1 }); // CS8074
    void Reference() => Take(s => Count); // CS8153
    void Order() => Take(s => Sum(b: 1, a: 2)); // CS9307
    void Parent() => Take(s => base.Name()); // CS0831
    void Async() => Take(async s => await Task.FromResult(s)); // CS1989

    void Local()
    {
        int One() => 1;
        Take(s => One()); // CS8110
    }
}

class Base
{
    public virtual string Name() => "";
}
