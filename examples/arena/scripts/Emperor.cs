global using Game;

// Watches from the balcony, and sends in the waves. The game makes only this creature.
class Emperor : IBrain
{
    // A field keeps its value when the scripts are reloaded.
    int wave;

    public IEnumerable<int> Live(Creature me)
    {
        me.Look('E', Color.Magenta);
        while (true)
        {
            while (me.Crowd > 0)
            {
                yield return 10;
            }
            wave++;
            me.Say($"Wave {wave}!");
            Console.WriteLine($"Wave {wave} begins.");
            yield return 30;

            foreach (var (brain, hp) in Wave())
            {
                while (!me.Summon(brain, Dice.Gate(), hp))
                {
                    yield return 1;
                }
                yield return 4;
            }
        }
    }

    IEnumerable<(IBrain Brain, int Hp)> Wave() =>
    [
        .. Many(2 + wave, () => new Rat(), hp: 2),
        .. Many(wave / 2, () => new Archer(), hp: 2),
        .. Many(wave / 3, () => new Bull(), hp: 5),
        .. Many((wave + 1) % 2, () => new Slime(size: 2), hp: 3),
        .. Many(wave > 1 ? 1 : 0, () => new Apple(), hp: 1),
    ];

    static IEnumerable<(IBrain, int)> Many(int count, Func<IBrain> make, int hp) =>
        Enumerable.Range(0, count).Select(_ => (make(), hp));
}
