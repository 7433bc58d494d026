class Counter
{
    public int Shown;
    int hidden;
}

static class Crossings
{
    public static int Add(int a, int b) => a + b;

    public static int CallHost(int count)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
        {
            sum = Host.Add(sum, i);
        }
        return sum;
    }

    public static void Touch(Entity entity, int count)
    {
        for (int i = 0; i < count; i++)
        {
            entity.Hp = entity.Hp * 3 + i;
        }
    }

    public static int Length(string text) => text.Length;

    public static string Text() => "thirty-two bytes of plain ASCII.";

    public static void Make(int count)
    {
        for (int i = 0; i < count; i++)
        {
            Host.Make();
        }
    }

    public static void Scale(Span<float> buffer)
    {
        for (int i = 0; i < buffer.Length; i++)
        {
            buffer[i] = buffer[i] * 0.5f + 1;
        }
    }
}
