// Takes aim, gives fair warning, and charges through whoever is in the way.
class Bull : IBrain
{
    public IEnumerable<int> Live(Creature me)
    {
        while (true)
        {
            me.Look('B', Color.Yellow);
            while (!me.IsInLineWithHero())
            {
                me.Approach(me.Hero);
                yield return 10;
            }
            Cell direction = me.Position.Toward(me.Hero);
            me.Look('B', Color.Red);
            me.Say("Snort!");
            yield return 20;

            while (me.Step(direction))
            {
                yield return 1;
            }
            me.Strike(me.Position + direction, damage: 4);
            me.Look('b', Color.Blue);
            yield return 40;
        }
    }
}
