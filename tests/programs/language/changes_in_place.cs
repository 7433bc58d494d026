// Which of an instance operator and a static one is used, and loops over inline arrays that are no variables.
using System.Runtime.CompilerServices;

var tally = new Tally();
tally++;
++tally;
for (int round = 0; round < 1; tally++)
{
    round++;
}

Tally old = tally++;
Console.WriteLine($"{old.Steps} {tally.Steps}");

foreach (int item in MakePair())
{
    await Task.Yield();
    Console.WriteLine(item);
}

static Pair MakePair()
{
    Pair pair = default;
    (pair[0], pair[1]) = (7, 8);
    return pair;
}

struct Tally
{
    public string Steps;

    public static Tally operator ++(Tally tally) => new() { Steps = tally.Steps + "copied;" };

    public void operator ++() => Steps += "in place;";
}

[InlineArray(2)]
struct Pair
{
    private int first;
}
