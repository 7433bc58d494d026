long total = 0;
for (int i = 0; i < 5000; i++) total += Cases.Boxes(i) + Cases.Arrays(i) + Cases.Seldom(i) + Cases.Structs(i) + Cases.Leaks(i);
return total == 1 + 6L * 12497500 + 5000 && Cases.Kept is int ? 0 : 1;

sealed class Cell { public int Value; }
struct Point { public int X, Y; public void Move(int by) => X += by; }

static class Cases
{
    public static object Kept;

    static bool Same(object a, object b) => a is null || b is null ? a == b : a.Equals(b);

    // escape removes: New(
    public static int Boxes(int n) => Same(n, 7) ? 1 : 0;

    // escape removes: NewArray
    public static int Arrays(int n)
    {
        int[] pair = [n, 1];
        return pair[0] + pair[1];
    }

    // hottest loop lacks: New(
    // finally has: Slow(Refill)
    public static int Seldom(int n)
    {
        int result = 0;
        for (int i = n - 20; i <= n; i++)
        {
            var cell = new Cell { Value = i };
            if (i == 77) Kept = cell;
            result = cell.Value;
        }
        return result;
    }

    // promote removes: slot0
    public static int Structs(int n)
    {
        var point = new Point { X = n, Y = n };
        point.Move(n);
        return point.X + point.Y;
    }

    // finally has: Slow(Refill)
    public static int Leaks(int n) => (int)(Kept = n);
}
