// Combining, removing and comparing delegates, with results and references passed through the list.
Step first = (ref int n) => n += 1, second = (ref int n) => n *= 10, third = Subtract;
Step all = first + second + third + first + second;
int value = 1;
Console.WriteLine($"{all(ref value)} {value} {all.GetInvocationList().Length} {all.HasSingleTarget}");
Console.WriteLine($"{Run(all - (first + second))} {Run(all - (second + first))} {Run(all - third)} {all - all == null}");
Console.WriteLine($"{first + second == first + second} {first + second == second + first} {third == Subtract}");
Console.WriteLine((first + second).GetHashCode() == (first + second).GetHashCode());

var counter = new Counter();
Func<int> bump = counter.Bump;
Console.WriteLine($"{(bump + bump + bump)()} {bump.Target == counter} {bump.Method.Name} {bump.DynamicInvoke()}");
Console.WriteLine(((Func<int, int>)Math.Abs).Target == null);

Action failing = () => Console.Write("before ");
failing += () => throw new FormatException();
failing += () => Console.Write("after ");
try
{
    failing();
}
catch (FormatException)
{
    Console.WriteLine("stopped");
}

try
{
    Delegate.Combine(bump, failing);
}
catch (ArgumentException exception)
{
    Console.WriteLine(exception.Message);
}

static int Subtract(ref int n) => n -= 3;

static int Run(Step step)
{
    int n = 1;
    return step(ref n);
}

delegate int Step(ref int n);

class Counter
{
    int count;

    public int Bump() => ++count;
}
