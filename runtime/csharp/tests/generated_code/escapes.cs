// Each line with codes must get those errors, and no other line may get one.
using System.Diagnostics.CodeAnalysis;

ref struct Holder
{
    public Span<int> Items;
    public ref int Slot;

    public Holder(ref int slot) { Slot = ref slot; }
    public Holder(Span<int> items) { Items = items; }
    public Holder(scoped Span<int> items, int unused) { Items = items; } // CS8352
    public Holder(long value) { int local = 0; Slot = ref local; } // CS8374
    public Span<int> Property { get => Items; set => Items = value; }
    public Span<int> this[Span<int> key] { get => Items; set => Items = value; }
    public void Keep(Span<int> items) => Items = items;
    public void Look(scoped Span<int> items) { }
    public readonly void Peek(Span<int> items) { }
    public void Point(ref int slot) => Slot = ref slot; // CS9079
    public void PointUnscoped([UnscopedRef] ref int slot) => Slot = ref slot;
    public ref int Pointed() => ref Slot;
    public ref Span<int> OwnField() => ref Items; // CS8170
    public void Deconstruct(out Span<int> first, out int second) { first = Items; second = 0; }
    public static Holder operator +(Holder left, Holder right) => right;
    public static implicit operator Holder(Span<int> items) => new(items);
    public Holder GetEnumerator() => this;
    public bool MoveNext() => false;
    public Span<int> Current => Items;
    public void Dispose() { }
}

struct Plain
{
    public int Field;
    public ref int Own() => ref Field; // CS8170
    [UnscopedRef] public ref int Unscoped() => ref Field;
    public Span<int> View() => new(ref Field); // CS8170 CS8347
}

[System.Runtime.CompilerServices.InlineArray(2)]
struct Pair { int first; }

delegate Span<int> Careful(scoped Span<int> items);

static class Cases
{
    static int shared;
    static ref int Same(ref int value) => ref value;
    static ref readonly int SameIn(in int value) => ref value;
    static ref int Neither(scoped ref int value) => ref shared;
    static Span<int> Pass(Span<int> items) => items;
    static Span<int> Drop(scoped Span<int> items) => default;
    static ref Span<int> SameSpan(ref Span<int> items) => ref items;
    static void Swap(ref Span<int> one, ref Span<int> other) { }
    static void Out(Span<int> items, out Span<int> result) => result = items;
    static void OutRef(ref int slot, out Span<int> result) => result = new(ref slot);
    static ReadOnlySpan<int> Rest(params ReadOnlySpan<int> items) => default;

    static ref int A1(int value) => ref value; // CS8166
    static ref int A2(Plain value) => ref value.Field; // CS8167
    static ref int A3(scoped ref int value) => ref value; // CS9075
    static ref int A4(out int value) { value = 0; return ref value; } // CS9075
    static ref int A5() { Plain local = default; return ref local.Field; } // CS8169
    static ref int A6() { int local = 0; ref int alias = ref local; return ref alias; } // CS8157
    static ref int A7() { int local = 0; return ref Same(ref local); } // CS8168 CS8347
    static ref int A8() { int local = 0; return ref Neither(ref local); }
    static ref readonly int A9() => ref SameIn(1); // CS8156 CS8347
    static ref int A10(bool b) { int local = 0; return ref b ? ref shared : ref local; } // CS8168
    static ref int A11() { Plain local = default; return ref local.Unscoped(); } // CS8168
    static ref int A12(ref Plain value) => ref value.Unscoped();
    static ref int A13() { Span<int> s = stackalloc int[1]; return ref s[0]; } // CS8352
    static ref int A14(Span<int> s) { foreach (ref int item in s) return ref item; return ref shared; }
    static ref int A15()
    {
        Span<int> s = stackalloc int[1]; foreach (ref int item in s) return ref item; return ref shared; // CS8157
    }
    static ref int A16() { int local = 0; return ref new Holder(ref local).Slot; } // CS8168 CS8348
    static ref int A17() { scoped ref int alias = ref shared; return ref alias; } // CS8157
    static ref int A18() { Pair pair = default; return ref pair[0]; } // CS8168
    static ref int A19(ref Pair pair) => ref pair[1];
    static ref int A20([UnscopedRef] out int value) { value = 0; return ref value; }
    static void A21(ref int value) { int local = 0; value = ref local; } // CS8374
    static void A22(int[] all) { ref int alias = ref all[0]; int local = 0; alias = ref local; } // CS8374
    static ref int A23() { int local = 0; ref int Inner() => ref local; return ref shared; } // CS8168

    static Span<int> B1() => stackalloc int[1]; // CS8353
    static Span<int> B2(scoped Span<int> items) => items; // CS8352
    static Span<int> B3() { Span<int> s = stackalloc int[1]; return Pass(s); } // CS8347 CS8352
    static Span<int> B4() { Span<int> s = stackalloc int[1]; return Drop(s); }
    static Span<int> B5() { Span<int> s = default; s = stackalloc int[1]; return s; } // CS8353
    static void B6() { scoped Span<int> s; s = stackalloc int[1]; }
    static Span<int> B7() => [1, 2]; // CS9203
    static ReadOnlySpan<int> B8() => [1, 2];
    static ReadOnlySpan<int> B9(int n) => [n]; // CS9203
    static void B10(int n) { scoped Span<int> s; { s = [n]; } } // CS9203
    static Span<int> B11(bool b) { Span<int> s = stackalloc int[1]; return b ? default : s; } // CS8352
    static Span<int> B12(int n) { Span<int> s = stackalloc int[1]; return n switch { 0 => default, _ => s }; } // CS8352
    static Span<int> B13() { Span<int> s = stackalloc int[1]; return s[1..]; } // CS8352
    static ReadOnlySpan<int> B14() { Span<int> s = stackalloc int[1]; return s; } // CS8352
    static Span<int> B15() { Span<int> s = stackalloc int[1]; if (s is var t) return t; return default; } // CS8352
    static Span<int> B16()
    {
        Span<int> s = stackalloc int[1]; if (s is [_, .. var t]) return t; return default; // CS8352
    }
    static Span<int> B17() { Pair pair = default; return pair; } // CS8168
    static ReadOnlySpan<int> B18(params ReadOnlySpan<int> items) => items; // CS8352
    static ReadOnlySpan<int> B19(int n) => Rest(n, n);
    static Span<int> B20(ref int value) => new(ref value);
    static void B21(ref int value, ref Span<int> result) => result = new(ref value); // CS8347 CS9077
    static void B22(out Span<int> result) => result = stackalloc int[1]; // CS8353
    static Span<int> B23() { Span<int> s = stackalloc int[1]; Out(s, out var t); return t; } // CS8352
    static Span<int> B24(Span<int> s) { Out(s, out var t); return t; }
    static Span<int> B25() { int local = 0; OutRef(ref local, out Span<int> t); return t; } // CS8352
    static void B26(ref Span<int> wide) { Span<int> s = stackalloc int[1]; Out(s, out wide); } // CS8350 CS8352
    static void B27(ref Span<int> wide) { Span<int> s = stackalloc int[1]; Swap(ref s, ref wide); } // CS8350 CS8352
    static void B28() { Span<int> s = stackalloc int[1]; Out(s, out _); }
    static void B29(ref Span<int> wide) { Span<int> s = stackalloc int[1]; SameSpan(ref wide) = s; } // CS8352
    static void B30(ref Span<int> wide)
    {
        Span<int> s = stackalloc int[1]; ref Span<int> alias = ref s; alias = ref wide; // CS9096
    }
    static void B31(bool b, Span<int> wide) { Span<int> s = stackalloc int[1]; (b ? ref s : ref wide) = s; } // CS8351
    static void B32(Span<int> wide) { Span<int> s = stackalloc int[1]; (wide, _) = new Holder(s); } // CS8352
    static Span<int> B33() { Span<int> s = stackalloc int[1]; var (t, _) = new Holder(s); return t; } // CS8352
    static void B34() { Func<int, int> f = n => { Span<int> s = default; s = stackalloc int[1]; return 0; }; } // CS8353

    static Holder C1() { Span<int> s = stackalloc int[1]; return new Holder(s); } // CS8347 CS8352
    static Holder C2() { Span<int> s = stackalloc int[1]; return new Holder { Items = s }; } // CS8352
    static Holder C3() { Span<int> s = stackalloc int[1]; return new Holder { Property = s }; } // CS8352
    static void C4() { Span<int> s = stackalloc int[1]; var local = new Holder { Items = s, Property = s }; }
    static Holder C5() { int local = 0; return new Holder { Slot = ref local }; } // CS8352
    static Holder C6(Holder h) { Span<int> s = stackalloc int[1]; return h with { Items = s }; } // CS8352
    static void C7(Holder h) { Span<int> s = stackalloc int[1]; h.Keep(s); } // CS8350 CS8352
    static void C8(Holder h) { Span<int> s = stackalloc int[1]; h.Look(s); h.Peek(s); }
    static void C9(Holder h) { Span<int> s = stackalloc int[1]; h.Items = s; } // CS8352
    static void C10(Holder h) { Span<int> s = stackalloc int[1]; h.Property = s; } // CS8352
    static void C11(Holder h) { Span<int> s = stackalloc int[1]; h[s] = default; } // CS8350 CS8352
    static void C12(Holder h) { int local = 0; h.PointUnscoped(ref local); } // CS8168 CS8350
    static void C13(Holder h) { int local = 0; h.Point(ref local); }
    static void C14(Holder h) { Span<int> s = stackalloc int[1]; h += s; } // CS8347 CS8352
    static Span<int> C15()
    {
        Holder h = stackalloc int[1].Slice(0); foreach (var item in h) return item; return default; // CS8352
    }
    static Span<int> C16() { Span<int> s = stackalloc int[1]; using var h = new Holder(s); return h.Items; } // CS8352
    static Span<int> C17()
    {
        Span<int> s = stackalloc int[1]; if (new Holder(s) is { Property: var t }) return t; return default; // CS8352
    }
    static Span<int> C18()
    {
        Span<int> s = stackalloc int[1]; if (new Holder(s) is (var t, _)) return t; return default; // CS8352
    }
    static T C19<T>(scoped T value) where T : allows ref struct => value; // CS8352
    static Careful C20() => Pass; // CS8986
    static Careful C21() => Drop;
    static Careful C22() => (Span<int> items) => items; // CS8986
    static IEnumerable<int> D1(int[] all) { Span<int> s = all; yield return 0; yield return s[0]; } // CS4007
    static IEnumerable<int> D2(int[] all) { ref int first = ref all[0]; yield return 0; first++; } // CS9217
    static IEnumerable<int> D3(int[] all) { foreach (int item in all.AsSpan()) yield return item; } // CS4007
    static IEnumerable<int> D4(int[] all) { Span<int> s = all; yield return s[0]; s = all; yield return s[1]; }
}

