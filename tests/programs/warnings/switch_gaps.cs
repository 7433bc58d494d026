public enum Side { Left, Right }

public static class Gaps
{
    public static int Number(int value) => value switch { 0 => 0, > 0 => 1 }; // CS8509
    public static int AllNumbers(byte value) => value switch { < 128 => 0, >= 128 => 1 };
    public static int NotANumber(double value) => value switch { < 0 => 0, >= 0 => 1 }; // CS8509
    public static int Member(Side side) => side switch { Side.Left => 0 }; // CS8509
    public static int AllMembers(Side side) => side switch { Side.Left => 0, Side.Right => 1 }; // CS8524
    public static int Guarded(int value) => value switch { > 0 => 0, _ when value < 0 => 1 }; // CS8846
    public static int Pairs(bool one, bool other) => (one, other) switch { (true, _) => 0, (_, true) => 1 }; // CS8509
    public static int AllPairs(bool one, bool other) => (one, other) switch { (true, _) => 0, (false, _) => 1 };
    public static int Sides(Side side, int size) => (side, size) switch { (Side.Left, _) => 0, (Side.Right, _) => 1 }; // CS8524
    public static int Text(string text) => text switch { "a" => 0 }; // CS8509
    public static int AllButNull(string text) => text switch { { Length: 0 } => 0, { Length: > 0 } => 1 };
    public static int Types(object value) => value switch { int => 0, null => 1 }; // CS8509
    public static int Lists(int[] items) => items switch { [] => 0, [_] => 1 }; // CS8509
    public static int AllLists(int[] items) => items switch { [] => 0, [_, ..] => 1 };
}
