using System.Text;

Animal cat = new Cat("Tom", 9) { Tag = "indoor" };
Animal copy = cat with { Name = "Tim" };
Console.WriteLine(cat);
Console.WriteLine(copy);
Console.WriteLine($"{cat == copy} {cat == copy with { Name = "Tom" }} {cat.Equals(new Kitten("Tom", 9) { Tag = "indoor" })}");
Console.WriteLine(new Kitten("Kit", 9));
Console.WriteLine(new Empty());

var (name, lives) = (Cat)cat;
Console.WriteLine($"{name} {lives}");

var cell = new Cell<int?>(null, 2);
cell.Row++;
Console.WriteLine($"{cell} {cell == new Cell<int?>(null, 3)} {cell.Equals((object)default(Cell<int?>))} {cell.GetHashCode()}");

var basket = new Basket([1, 2]);
var twin = basket with { };
twin.Items.Add(3);
Console.WriteLine($"{basket} {twin} {basket.Copies} {twin.Copies}");
Console.WriteLine(new Trimmed("  padded "));
Console.WriteLine(new Labelled(4));
Console.WriteLine(new Wrapper<string>("inside") with { Value = "out" });

var anonymous = new { cat.Name, Lives = lives, Missing = (string)null };
Console.WriteLine($"{anonymous} {anonymous.Equals(new { Name = "Tom", Lives = 9, Missing = (string)null })} {new { }}");

abstract record Animal(string Name)
{
    public string Tag;
    public abstract int Lives { get; init; }
}

record Cat(string Name, int Lives) : Animal(Name);

sealed record Kitten(string Name, int Lives) : Cat(Name, Lives)
{
    public bool IsSmall => true;
}

record Empty;

record struct Cell<T>(T Value, int Row);

record Basket(List<int> Items)
{
    public int Copies { get; } = 100;

    protected Basket(Basket original)
    {
        Items = [.. original.Items];
    }

    protected virtual bool PrintMembers(StringBuilder builder)
    {
        builder.Append(string.Join("+", Items));
        return true;
    }
}

record Trimmed(string Text)
{
    public string Text { get; } = Text.Trim();
}

record Fixed
{
    public sealed override string ToString() => "fixed";
}

record Labelled(int Number) : Fixed;

record Holder<T>(T Value);

record Wrapper<U>(U Value) : Holder<U>(Value);
