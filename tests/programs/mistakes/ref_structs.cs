ref struct Cursor
{
    public ref int Target;
    public ref readonly int Watched;

    public override int GetHashCode() => base.GetHashCode(); // CS0029
    public void Write() => Watched = 1; // CS8331
    public readonly void Move(ref int other) => Target = ref other; // CS1604
}

static class Program
{
    static void ByIn(in int value) { }

    static void Main()
    {
        Cursor cursor = default;
        cursor.GetHashCode();
        cursor.GetType(); // CS0029
        cursor.ToString(); // CS0029
        object boxed = cursor; // CS0029
        var joined = "" + cursor; // CS0019
        var formatted = $"{cursor}"; // CS9244
        var pair = (cursor, 1); // CS9244
        var array = new[] { cursor }; // CS0611
        var anonymous = new { cursor }; // CS0828
        Action write = cursor.Write; // CS0123
        Action<int> byValue = ByIn; // CS0123
    }
}
