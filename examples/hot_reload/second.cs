class Wolf
{
    public int Howls;
    public int Steps;
}

static class Game
{
    static readonly List<Wolf> pack = [new Wolf()];

    public static void Tick() => Console.WriteLine($"the wolf has run {++pack[0].Steps}, and howled {++pack[0].Howls}");
}
