// An implementation may be more scoped than its interface, never less.
using System.Diagnostics.CodeAnalysis;
interface IKeeper { Span<int> Take(scoped Span<int> items); ref int Get(); }
class Keeper : IKeeper
{
    public Span<int> Take(Span<int> items) => items; // CS8987
    public ref int Get() => throw null;
}
struct OwnKeeper : IKeeper
{
    int field;
    public Span<int> Take(scoped Span<int> items) => default;
    [UnscopedRef] public ref int Get() => ref field; // CS9102
}
