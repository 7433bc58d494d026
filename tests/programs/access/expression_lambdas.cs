// Lambdas as expression trees: the nodes that the compiler makes, and what they compute once compiled.
using System.Linq.Expressions;
using System.Text.RegularExpressions;

int limit = 10;
var orc = new Monster { Name = "orc", Hp = 12, Kind = Kind.Brute, Level = 3, Loot = { "axe", "rope" } };

Show(m => m.Hp * 2 + 1 > limit && !m.IsDead || m.Name == "elf");
Show(m => m.Hp / 5.0 - -m.Hp % 5 + (m.Hp << 2 >> 1 & ~3 | 1 ^ m.Hp));
Show(m => checked(m.Hp * 3 - (byte)m.Hp + -m.Hp));
Show(m => checked(m.Hp * int.MaxValue));
Show(m => m.Name + "!" + m.Hp + m.Name[0]);
Show(m => $"{m.Name,5} has {m.Hp:D3} {{hp}}");
Show(m => $"{m.Hp}{m.Hp}{m.Hp}{m.Name}");
Show(m => m.Kind == Kind.Brute ? m.Kind : Kind.Small);
Show(m => m.Level + 1 > 3);
Show(m => m.Level * m.Nothing);
Show(m => m.Level != null && m.Nothing == null);
Show(m => (long?)m.Level ?? 0);
Show(m => (int)m.Nothing);
Show(m => m.Nothing ?? m.Level ?? 4);
Show(m => m.Leader ?? m);
Show(m => m.Leader == null && (object)m != m.Name);
Show(m => m.Price * 2 + m.Hp);
Show(m => (Gold)m.Hp + new Gold(1));
Show(m => -(Gold?)m.Level);
Show(m => m is IComparable || (m.Loot as IDisposable) is Monster);
Show(m => m.Loot[1].ToUpper().Length);
Show(m => m.Loot.Where(item => item.Length > m.Hp / 4).Select((item, i) => item + i).First());
Show(m => new[] { m.Hp, 2 }[0] + new string[m.Hp].Length);
Show(m => new { m.Name, Twice = m.Hp * 2 });
Show(m => new Monster { Name = m.Name + "ling", Hp = 1, Loot = { m.Name }, Home = { Depth = 2 } });
Show(m => new Dictionary<string, int> { { m.Name, m.Hp } }.Count);
Show(m => default(Gold));
Show(m => Math.Max(m.Hp, Monster.Born) + DateTime.MinValue.Year);
Show(m => m.Hp.ToString() + m.Kind.ToString() + m.GetType().Name + typeof(Gold).Name);
Show(m => m.Roar(m.Hp));
Show(m => Monster.Sum(1, m.Hp) + int.MaxValue * 0);
Show(m => Monster.Describe(other => other.Hp > m.Hp));
Show(m => int.TryParse(m.Name, out limit));
Show(m => m.Leader.Hp);
Console.WriteLine(limit);

// A captured variable is shared with the tree, and each turn of a loop has its own.
Expression<Func<int>> read = () => limit;
var field = (MemberExpression)read.Body;
limit = 77;
Console.WriteLine($"{field.Member.Name} {field.Expression.NodeType} {read.Compile()()}");
var turns = new List<Expression<Func<int>>>();
foreach (int turn in new[] { 1, 2 }) turns.Add(() => turn + limit);
Console.WriteLine(string.Join(" ", turns.Select(tree => tree.Compile()())));

Expression<Func<int, Func<int, Func<int, int>>>> curried = a => b => c => a * 100 + b * 10 + c;
Console.WriteLine($"{curried} {curried.Compile()(1)(2)(3)}");
Expression<Func<string[], int[]>> parse = texts => Array.ConvertAll(texts, int.Parse);
Console.WriteLine(parse.Compile()(["4", "5"]).Sum());
Expression<Action<List<int>>> add = list => list.Add(1);
LambdaExpression natural = (int x) => x / 2.0;
Console.WriteLine($"{add} {add.ReturnType} {natural.Type} {natural.Compile().DynamicInvoke(3)}");
Console.WriteLine(orc.Stronger(3).Compile()(new Monster { Hp = 20 }));
Console.WriteLine(Equal("a").Compile()("a") + " " + Equal(1).Compile()(2));
Console.WriteLine(await Later(4));
Console.WriteLine(Pick.Best(x => x + 1) + " " + Pick.Best(x => x + 0.5));

void Show<T>(Expression<Func<Monster, T>> tree)
{
    string result;
    try { result = $"{tree.Compile()(orc)}"; }
    catch (Exception error) { result = error.GetType().Name; }
    Console.WriteLine(Regex.Replace($"{tree.Body} -> {result}", @"value\([^)]*\)|<>\S*`\d", "#"));
}

static Expression<Func<T, bool>> Equal<T>(T wanted) where T : IEquatable<T> =>
    item => item != null && item.Equals(wanted);

static async Task<int> Later(int seed)
{
    Expression<Func<int>> tree = () => seed * seed;
    await Task.Yield();
    seed++;
    return tree.Compile()();
}

enum Kind { Small, Brute }

static class Pick
{
    public static string Best(Expression<Func<int, int>> tree) => "int";
    public static string Best(Expression<Func<int, double>> tree) => "double";
}

record struct Gold(int Coins)
{
    public static Gold operator +(Gold a, Gold b) => new(a.Coins + b.Coins);
    public static Gold operator -(Gold a) => new(-a.Coins);
    public static explicit operator Gold(int coins) => new(coins);
}

class Cave
{
    public int Depth;
}

class Monster
{
    public static int Born = 20;
    public string Name;
    public int? Level, Nothing;
    public Monster Leader;
    public decimal Price = 1.25m;
    public Func<int, string> Roar = loudness => new string('r', loudness);
    public int Hp { get; set; }
    public Kind Kind { get; init; }
    public bool IsDead => Hp <= 0;
    public List<string> Loot { get; } = [];
    public Cave Home { get; } = new();
    public static int Sum(params int[] values) => values.Sum();
    public static bool Describe(Expression<Func<Monster, bool>> test) => test.Compile()(new Monster { Hp = 50 });
    public Expression<Func<Monster, bool>> Stronger(int by) => other => other.Hp > Hp + by;
    public override string ToString() => $"{Name} {Hp} [{string.Join(",", Loot)}] {Home.Depth}";
}
