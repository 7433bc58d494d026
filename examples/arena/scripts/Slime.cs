// Slow, and splits in two when it dies.
class Slime(int size) : IBrain
{
    public IEnumerable<int> Live(Creature me)
    {
        me.Look("°oO"[size], Color.Green);
        me.Died += () => Split(me);
        while (true)
        {
            yield return 10 + 5 * size;
            if (!me.Strike(me.Hero, damage: 1))
            {
                me.Approach(me.Hero);
            }
        }
    }

    void Split(Creature me)
    {
        int halves = size > 0 ? 2 : 0;
        foreach (Cell direction in Dice.Directions)
        {
            if (halves > 0 && me.Summon(new Slime(size - 1), me.Position + direction, hp: size))
            {
                halves--;
            }
        }
    }
}
