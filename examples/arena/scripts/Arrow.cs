// A creature with a short life: it leaves the arena when its coroutine ends.
class Arrow(Cell direction) : IBrain
{
    char Glyph => (direction.X, direction.Y) switch
    {
        (0, _) => '|',
        (_, 0) => '-',
        var (x, y) => x == y ? '\\' : '/',
    };

    public IEnumerable<int> Live(Creature me)
    {
        me.Look(Glyph, Color.Cyan);
        do
        {
            yield return 2;
        }
        while (me.Step(direction));
        me.Strike(me.Position + direction, damage: 2);
    }
}
