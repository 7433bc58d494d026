// Keeps its distance, and shoots when it has a clear line.
class Archer : IBrain
{
    public IEnumerable<int> Live(Creature me)
    {
        me.Look('A', Color.Cyan);
        while (true)
        {
            if (me.ToHero() < 4)
            {
                me.Flee(me.Hero);
            }
            else if (me.IsInLineWithHero())
            {
                Cell direction = me.Position.Toward(me.Hero);
                me.Summon(new Arrow(direction), me.Position + direction, hp: 1);
                yield return 30;
            }
            else
            {
                me.Step(Dice.Direction());
            }
            yield return 9;
        }
    }
}
