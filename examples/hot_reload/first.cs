class Wolf
{
    public int Steps;
    public int Hunger;
}

static class Game
{
    static readonly List<Wolf> pack = [new Wolf()];

    public static void Tick() => Console.WriteLine($"the wolf has walked {++pack[0].Steps}");
}
