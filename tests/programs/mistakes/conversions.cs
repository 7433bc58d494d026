enum Color { Red, Green }
sealed class Closed { }
class Open { }
interface IShape { }
struct Meters
{
    public static implicit operator Meters(int value) => default;
    public static explicit operator double(Meters value) => 0;
}
class Left { public static implicit operator Left(Right value) => null; }
class Right { public static implicit operator Left(Right value) => null; }

static class Program
{
    static void Nothing() { }
    static int Twice(int value) => value * 2;

    static void Main()
    {
        long wide = 1;
        int narrow = wide; // CS0266
        byte small = 300; // CS0031
        byte fits = 255;
        uint unsigned = -1; // CS0031
        float single = 1.5; // CS0664
        decimal money = 1.5; // CS0664
        char letter = 65; // CS0266
        int number = "text"; // CS0029
        int absent = null; // CS0037
        string text = 1; // CS0029
        Color zero = 0;
        Color one = 1; // CS0266
        int fromEnum = Color.Red; // CS0266
        int? maybe = wide; // CS0266
        int sure = (int?)1; // CS0266
        object boxed = Nothing(); // CS0029
        Meters meters = 5;
        Meters fromLong = wide; // CS0266
        double length = meters; // CS0266
        float shorter = (float)meters;
        Left left = new Right(); // CS0457
        var closed = (IShape)new Closed(); // CS0030
        var open = (IShape)new Open();
        var parsed = (int)"1"; // CS0030
        var truth = (bool)1; // CS0030
        var overflow = (byte)300; // CS0221
        var wrapped = unchecked((byte)300);
        var huge = (decimal)1e40; // CS0031
        object[] objects = new int[1]; // CS0029
        string[] strings = new object[1]; // CS0266
        Span<object> span = new string[1]; // CS0266
        ReadOnlySpan<object> readOnly = new string[1];
        (int, string) pair = (1, 2); // CS0029
        (int, int) tooMany = (1, 2, 3); // CS0029
        (int, int) typeless = (1, null, 3); // CS8135
        int method = Twice; // CS0428
        int lambda = () => 1; // CS1660
        Func<string, int> wrongInput = Twice; // CS0123
        Func<int, string> wrongOutput = Twice; // CS0407
        Func<int, long> widened = Twice; // CS0407
        Action<int> dropped = Twice; // CS0407
        int collection = [1]; // CS9174
        int[] elements = [1, "two"]; // CS0029
        var noType = [1]; // CS9176
        var noDefault = default; // CS8716
        var noNew = new(); // CS8754
        var noDelegate = x => x; // CS8917
        var noBranch = wide > 0 ? 1 : "one"; // CS0173
        var noArm = wide switch { 0 => 1, _ => "one" }; // CS8506
        var noElement = new[] { 1, "one" }; // CS0826
        var asValue = boxed as int; // CS0077
        var asNever = text as Open; // CS0039
        short target = wide > 0 ? 1 : 2; // CS0266
    }

    static void Generic<T, U>(T value) where U : class
    {
        T fromNull = null; // CS0403
        U reference = null;
        int number = (int)value; // CS0030
        int viaObject = (int)(object)value;
        var cast = value as T; // CS0413
        var shape = (IShape)value;
        var made = new T(); // CS0304
    }
}
