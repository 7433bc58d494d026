// A method that may change a read-only struct is called on a copy, and nothing may refer to that copy afterwards.
using System.Diagnostics.CodeAnalysis;

struct Cell
{
    public int Value;

    [UnscopedRef]
    public ref int Place => ref Value;

    [UnscopedRef]
    public Span<int> AsSpan() => new(ref Value);

    [UnscopedRef]
    public readonly ReadOnlySpan<int> View() => new(in Value);

    [UnscopedRef]
    public readonly Span<int> FromReadOnlyMember() => AsSpan(); // CS8156
}

class Holder
{
    private static readonly Cell shared;
    private readonly Cell fixedCell;
    private Cell cell;

    Span<int> FromField() => cell.AsSpan();
    Span<int> FromReadOnlyField() => fixedCell.AsSpan(); // CS8156
    ReadOnlySpan<int> ViewOfReadOnlyField() => fixedCell.View();
    ref int FromProperty() => ref fixedCell.Place; // CS8156
    static Span<int> FromStatic() => shared.AsSpan(); // CS8156
    static Span<int> FromRef(ref Cell given) => given.AsSpan();
    static Span<int> FromIn(in Cell given) => given.AsSpan(); // CS8156

    static Span<int> FromLocal(Cell[] cells)
    {
        ref readonly Cell first = ref cells[0];
        Span<int> span = first.AsSpan();
        return span; // CS8352
    }

    static ReadOnlySpan<int> Same([UnscopedRef] params ReadOnlySpan<int> values) => values;
    static ReadOnlySpan<int> FromParams(int value) => Same(value, value); // CS9203 CS8347
}
