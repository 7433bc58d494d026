int[] values = [1, 2, 3, 4, 5, 6, 7, 8];
int total = Cases.Up(values) + Cases.Down(values) + Cases.Masked(11) + Cases.Wrapped(values, 9) + Cases.Unproved(values, 2);
return total + Cases.Tested("four") + Cases.Halved(9) + Cases.Tenth(-25) == 36 + 36 + 4 + 2 + 3 + 4 + 4 - 2 ? 0 : 1;

static class Cases
{
    static readonly int[] Table = [1, 2, 3, 4];

    // simplify removes: IndexOutOfRange
    public static int Up(int[] values)
    {
        int total = 0;
        for (int i = 0; i < values.Length; i++) total += values[i];
        return total;
    }

    // simplify removes: IndexOutOfRange
    public static int Down(int[] values)
    {
        int total = 0;
        for (int i = values.Length - 1; i >= 0; i--) total += values[i];
        return total;
    }

    // simplify removes: IndexOutOfRange
    // finally lacks: NullReference
    public static int Masked(int n) => Table[n & 3];

    // simplify removes: IndexOutOfRange
    public static int Wrapped(int[] values, uint n) => values[(int)(n % (uint)values.Length)];

    // finally has: IndexOutOfRange
    // finally has: NullReference
    public static int Unproved(int[] values, int n) => values[n];

    // simplify removes: InvalidCast
    public static int Tested(object value) => value is string ? ((string)value).Length : 0;

    // simplify removes: = Div
    public static int Halved(int n) => n < 0 ? 0 : n / 2;

    // finally lacks: = Div
    public static int Tenth(int n) => n / 10;
}
