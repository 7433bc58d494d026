// All chance comes from one seed, so a game that is played alike goes alike.
static class Dice
{
    public static readonly Random Random = new(7);

    public static readonly Cell[] Directions =
        [new(1, 0), new(1, 1), new(0, 1), new(-1, 1), new(-1, 0), new(-1, -1), new(0, -1), new(1, -1)];

    public static Cell Direction() => Directions[Random.Next(Directions.Length)];

    // A cell by the left or the right wall.
    public static Cell Gate() => new(Random.Next(2) * (Creature.Width - 1), Random.Next(Creature.Height));
}
