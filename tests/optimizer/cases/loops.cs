var (grid, ints, floats, particles) = (new Grid(), new int[64], new float[64], new Particle[64]);
Array.Fill(ints, 2);
Array.Fill(floats, 1);
double total = 0;
for (int i = 0; i < 20; i++)
{
    total += Cases.Column(grid, i) + Cases.Weigh(particles) + Cases.Sum(ints) + Cases.Around(i) + Cases.FloatSum(floats);
    Cases.Accumulate(grid, floats);
    Cases.Strided(ints, 64);
}
return total == 20 * (128 + 64) + 3 * 190 && grid.Total == 20 * 64 ? 0 : 1;

sealed class Grid { public int Size = 40; public double[] Cells = new double[1600]; public float Total; }
struct Particle { public long Id; public double Mass; public int Charge; }

static class Cases
{
    // hottest loop lacks: Compare(GeUn)
    // hottest loop lacks: Field(
    // hottest loop lacks: = Mul
    // finally has: IndexOutOfRange
    public static double Column(Grid grid, int column)
    {
        double total = 0;
        for (int row = 0; row < grid.Size; row++) total += grid.Cells[row * grid.Size + column];
        return total;
    }

    // hottest loop lacks: = Mul
    // hottest loop has: , 96
    // finally lacks: Vector
    public static double Weigh(Particle[] particles)
    {
        double total = 0;
        for (int i = 0; i < particles.Length; i++) total += particles[i].Mass;
        return total;
    }

    // vectorize adds: Vector(I32)
    public static int Sum(int[] values)
    {
        int total = 0;
        foreach (int value in values) total += value;
        return total;
    }

    // finally lacks: Vector
    public static float FloatSum(float[] values)
    {
        float total = 0;
        foreach (float value in values) total += value;
        return total;
    }

    // write-out removes: Branch
    public static int Around(int n)
    {
        int total = 0;
        for (int offset = -1; offset <= 1; offset++) total += n + offset;
        return total;
    }

    // hottest loop lacks: Load F32 Field
    // hottest loop has: Store F32 Field
    public static void Accumulate(Grid grid, float[] values)
    {
        for (int i = 0; i < values.Length; i++) grid.Total += values[i];
    }

    // hottest loop lacks: Compare(GeUn)
    // finally has: Slow(Poll)
    public static void Strided(int[] values, int end)
    {
        for (int i = 0; i < end; i += 2) values[i] = 2;
    }
}
