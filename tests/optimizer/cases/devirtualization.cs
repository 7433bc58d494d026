IShape[] shapes = [new Square()];
Func<int, int>[] works = [n => n];
int total = 0;
for (int i = 0; i < 3000; i++) total += Cases.Exact(i) + Cases.Likely(shapes[0], i) + Cases.Lambda(i) + Cases.Passed(works[0], i);
return total == 5 * 4498500 + 3000 ? 0 : 1;

interface IShape { int Area(int n); }
class Square : IShape { public virtual int Area(int n) => n; }

static class Cases
{
    // inline removes: Call virtual
    // finally lacks: Slow(Refill)
    public static int Exact(int n) => ((IShape)new Square()).Area(n);

    // guard adds: Call Square.Area
    // finally has: Call virtual IShape.Area
    public static int Likely(IShape shape, int n) => shape.Area(n);

    // inline removes: Call cell
    // finally lacks: Slow(Refill)
    public static int Lambda(int n)
    {
        Func<int, int> add = other => n + other;
        return add(n + 1);
    }

    // guard adds: b__
    // finally has: Call cell
    public static int Passed(Func<int, int> work, int n) => work(n);
}
