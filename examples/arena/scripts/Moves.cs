// What several creatures do.
static class Moves
{
    public static int ToHero(this Creature me) => me.Position.Distance(me.Hero);

    public static bool IsInLineWithHero(this Creature me) =>
        (me.Position + me.Position.Toward(me.Hero) * me.ToHero()).Distance(me.Hero) == 0;

    public static void Approach(this Creature me, Cell goal) => me.StepBest(cell => cell.Distance(goal));

    public static void Flee(this Creature me, Cell danger) => me.StepBest(cell => -cell.Distance(danger));

    // Steps to the free neighbour with the lowest cost.
    static void StepBest(this Creature me, Func<Cell, int> cost)
    {
        var best = Dice.Directions.OrderBy(direction => cost(me.Position + direction)).ThenBy(_ => Dice.Random.Next());
        foreach (Cell direction in best)
        {
            if (me.Step(direction))
            {
                return;
            }
        }
    }
}
