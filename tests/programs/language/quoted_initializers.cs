// Expression trees keep initializers that are empty, and the conversions of a conditional's branches.
using System.Linq.Expressions;

Show(() => new Node { Items = { } });
Show(() => new Node { Next = { Items = { }, Name = "inner" }, Name = "outer", Field = { } });
Show(() => new Node { Next = { Next = { } } });
Console.WriteLine(new Node { Next = { Items = { } } }.Reads);

Expression<Func<bool, string, IComparable, IComparable>> choice = (first, text, other) => first ? text : other;
Console.WriteLine(choice);
Console.WriteLine(choice.Compile()(true, "text", 1));
Expression<Func<bool, string, string>> orNull = (first, text) => first ? text : null;
Console.WriteLine(orNull);

static void Show(Expression<Func<Node>> tree) => Console.WriteLine($"{tree} reads {tree.Compile()().Reads}");

class Node
{
    public List<int> Field = [];
    public int Reads;

    public string Name { get; set; }
    public List<int> Items { get; } = [];

    public Node Next
    {
        get
        {
            Reads++;
            return field ??= new Node();
        }
    }
}
