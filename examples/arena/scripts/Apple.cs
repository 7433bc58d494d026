// Heals the hero who cuts it before it rots.
class Apple : IBrain
{
    public IEnumerable<int> Live(Creature me)
    {
        me.Look('♥', Color.Red);
        me.Died += () =>
        {
            me.HealHero(6);
            Console.WriteLine("The hero eats an apple.");
        };
        yield return 240;
    }
}
