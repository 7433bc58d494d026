enum Tiny : byte
{
    Last = 255,
    Beyond, // CS0543
}

enum Forward
{
    First = Third - 2,
    Second,
    Third = 10,
    Mask = First | Third << 1,
}

class Constants
{
    const int Loop = Back + 1; // CS0110
    const int Back = Loop;
    const int Innocent = Loop * 2;
    const int Later = Elsewhere.Value + (int)Forward.Second;
    const object Boxed = "text"; // CS0134
    const int Computed = Math.Abs(-1); // CS0133

    void Mistyped(string text = 1) { } // CS1750
    void Boxing(object value = 1) { } // CS1763
    void Varying(int length = "text".Length) { } // CS1736
    void Order(int first = 1, int second) { } // CS1737
    void Fine(int? count = 3, decimal price = 2, DateTime when = default, Forward step = Forward.Third) { }
}

class Elsewhere
{
    public const int Value = 7;
}
