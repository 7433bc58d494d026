// Bites the hero, but runs when it is hurt or hears another squeak.
class Rat : IBrain
{
    int fear;

    public IEnumerable<int> Live(Creature me)
    {
        me.Look('r', Color.Gray);
        me.Hurt += damage =>
        {
            me.Say("Eek!");
            fear = 5;
        };
        me.Heard += (words, from) => fear += words == "Eek!" ? 1 : 0;

        while (true)
        {
            for (; fear > 0; fear--)
            {
                me.Flee(me.Hero);
                yield return 3;
            }
            if (me.Strike(me.Hero, damage: 1))
            {
                yield return 20;
            }
            me.Approach(me.Hero);
            yield return 7;
        }
    }
}
