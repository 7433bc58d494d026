struct Point
{
    public int X;
    public int Y { get; set; }
    public readonly void Peek() { X = 1; } // CS1604
    public Func<int> Capture() => () => X; // CS1673
}

class Holder
{
    public readonly Point Fixed;
    public static readonly Point Shared;
    public const int Constant = 1;
    public Point Copy { get; set; }
    public int Computed => 1;
    public int Once { get; init; }
    public int Automatic { get; }
    public required int Needed { get; set; }

    public Holder()
    {
        Fixed.X = 1;
        Once = 1;
        Automatic = 1;
        Shared = default; // CS0198
        Action later = () => Fixed = default; // CS0191
    }

    static void ByRef(ref int value) { }
    static void ByIn(in int value) { }
    static Point Make() => default;

    void Change(in Point input, ref int output, Point[] points, object boxed)
    {
        Fixed = default; // CS0191
        Fixed.X = 1; // CS1648
        Fixed.Y = 1; // CS1648
        Shared.X = 1; // CS1650
        ByRef(ref Fixed.X); // CS1649
        ByRef(ref Shared.X); // CS1651
        ByIn(in Fixed.X);
        ByIn(in Computed); // CS8156
        ByRef(ref Once); // CS0206
        Constant = 2; // CS0131
        Copy.X = 1; // CS1612
        Make().X = 1; // CS1612
        Computed = 1; // CS0200
        Once = 1; // CS8852
        Automatic = 1; // CS0200
        input = default; // CS8331
        input.X = 1; // CS8332
        ByRef(ref input.X); // CS8330
        points[0].X = 1;
        ((Point)boxed).X = 1; // CS0445
        this = null; // CS1604
        Make = null; // CS1656
        foreach (var point in points)
        {
            point = default; // CS1656
            point.X = 1; // CS1654
            ByRef(ref point.X); // CS1655
        }
        int plain = 0;
        plain = ref output; // CS8373
        Action capture = () => output++; // CS1628
        Action isolated = static () => plain++; // CS8820
        Action noThis = static () => Copy = default; // CS8821
        static int Local() => plain; // CS8421
        early = 1; // CS0841
        int early;
        var missing = new Holder(); // CS9035
        var copy = new Holder { Needed = 1 } with { }; // CS8858
    }

    ref int FromInput(in Point input) => ref input.X; // CS8334
    ref Point FromField() => ref Fixed; // CS8160
    ref int FromShared() => ref Shared.X; // CS8163
    ref int FromProperty() => ref Computed; // CS8156
    ref int FromValue() => ref 1; // CS8156

    void Retarget(in int input, ref int output)
    {
        output = ref input; // CS8331
        output = ref Fixed.X; // CS1648
    }

    static void Main() { }
}
