IEnumerable<int>[] sources = [new List<int>(Enumerable.Range(0, 10))];
int total = 0;
for (int i = 0; i < 3000; i++) total += Cases.Sum(sources[0]);
return total == 45 * 3000 ? 0 : 1;

static class Cases
{
    // hottest loop lacks: TypeId
    // hottest loop lacks: Call
    // finally has: Call virtual
    public static int Sum(IEnumerable<int> values)
    {
        int total = 0;
        foreach (int value in values) total += value;
        return total;
    }
}
