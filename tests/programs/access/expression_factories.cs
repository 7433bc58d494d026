// Expression trees made by hand: operators over every type, statements, visitors, and what the factories refuse.
using System.Linq.Expressions;
using static System.Linq.Expressions.Expression;

object[][] pairs =
    [[-7, 2], [uint.MaxValue, 2u], [long.MinValue, -1L], [(short)300, (short)300], [(byte)200, (byte)100],
    [1.5, double.NaN], [2.5m, 2m], [true, false], ["a", "a"], ['a', 'b'], [DayOfWeek.Monday, DayOfWeek.Monday]];
foreach (var kind in new[] { ExpressionType.Add, ExpressionType.SubtractChecked, ExpressionType.MultiplyChecked,
    ExpressionType.Multiply, ExpressionType.Divide, ExpressionType.Modulo, ExpressionType.Power, ExpressionType.And,
    ExpressionType.RightShift, ExpressionType.OrElse, ExpressionType.NotEqual, ExpressionType.LessThanOrEqual,
    ExpressionType.GreaterThan })
{
    Row(kind, pairs.Select(pair => Run(() => MakeBinary(kind, Constant(pair[0]), Constant(pair[1])))));
}
foreach (var kind in new[] { ExpressionType.NegateChecked, ExpressionType.Not, ExpressionType.Decrement })
{
    Row(kind, pairs.Select(pair => Run(() => MakeUnary(kind, Constant(pair[0]), null))));
}
foreach (var type in new[] { typeof(byte), typeof(ulong), typeof(float), typeof(long?), typeof(decimal), typeof(IComparable) })
{
    Row(type, pairs.Select(pair => Run(() => Convert(Constant(pair[1]), type))));
    Row(type, pairs.Select(pair => Run(() => ConvertChecked(Constant(pair[0]), type))));
}

Expression[] truths =
    [.. new bool?[] { true, false, null }.Select(value => Convert(Constant(value, typeof(object)), typeof(bool?)))];
foreach (var kind in new[] { ExpressionType.And, ExpressionType.OrElse, ExpressionType.ExclusiveOr, ExpressionType.Equal })
{
    Row(kind, from a in truths from b in truths select Run(() => MakeBinary(kind, a, b)));
}
Row("lifted", [Run(() => LessThan(Constant(1, typeof(int?)), Constant(null, typeof(int?)), true, null)),
    Run(() => Coalesce(Constant(null, typeof(int?)), Constant(2L))), Run(() => TypeAs(Constant(3), typeof(int?))),
    Run(() => TypeEqual(Constant("s"), typeof(object))), Run(
        () => Equal(Constant(null, typeof(DateTime?)), Default(typeof(DateTime?))))]);

ParameterExpression n = Parameter(typeof(int), "n"), sum = Variable(typeof(int), "sum");
LabelTarget done = Label(typeof(int), "done"), again = Label();
var loop = Loop(Block(IfThen(LessThan(PreDecrementAssign(n), Constant(0)), Break(done, sum)),
    IfThen(Equal(Modulo(n, Constant(2)), Constant(0)), Continue(again)), AddAssign(sum, n)), done, again);
var odds = Lambda<Func<int, int>>(Block([sum], loop), n);
Console.WriteLine($"{odds} {odds.Compile()(10)}");

// A `try` and a jump may stand among the operands of anything.
var error = Parameter(typeof(ArithmeticException), "error");
var risky = Lambda<Func<int, int>>(Label(done, Add(Constant(1000), TryCatchFinally(
    Condition(Equal(n, Constant(1)), Return(done, Constant(-1), typeof(int)), Divide(Constant(100), n)),
    Call(typeof(Console).GetMethod("Write", [typeof(string)]), Constant("finally ")),
    Catch(typeof(Exception), Constant(1), Constant(false)),
    Catch(error, Property(Property(error, "Message"), "length"), Equal(n, Constant(0)))))), n).Compile();
Console.WriteLine($"{risky(5)} {risky(0)} {risky(1)}");

var name = Parameter(typeof(string));
var choice = Switch(name, Throw(New(typeof(FormatException)), typeof(int)),
    SwitchCase(Constant(1), Constant("a"), Constant("b")), SwitchCase(Constant(2), Constant(null, typeof(string))));
Row(
    choice,
    new[] { "b", null, "z" }.Select(text => Run(() => Invoke(Lambda(choice, name), Constant(text, typeof(string))))));

var (grid, cells, cell) =
    (Variable(typeof(int[,])), Variable(typeof(Cell[])), Parameter(typeof(Cell).MakeByRefType(), "cell"));
var corner = ArrayAccess(grid, Constant(1), Constant(2));
var first = Field(ArrayAccess(cells, Constant(0)), "Value");
var bump = Lambda<Bump>(PostIncrementAssign(Field(cell, "Value")), cell);
Row(bump, [Run(() => Block([grid, cells], Assign(grid, NewArrayBounds(typeof(int), Constant(2), Constant(3))),
    Assign(
        cells,
        NewArrayInit(typeof(Cell), MemberInit(New(typeof(Cell)), Bind(typeof(Cell).GetField("Value"), Constant(4))))),
    Assign(corner, Constant(5)), MultiplyAssign(
        corner, Invoke(bump, ArrayAccess(cells, Constant(0)))), Add(corner, first)))]);

var list = Variable(typeof(List<int>), "list");
var item = Property(list, "Item", Constant(1));
Row(item, [Run(() => Block([list], Assign(list, ListInit(New(typeof(List<int>)), Constant(1), Constant(2))),
    LeftShiftAssign(item, Constant(3)), Call(typeof(Enumerable), "Last", [typeof(int)], list)))]);

var counter = Lambda<Func<Func<int>>>(
    Block([sum], Assign(sum, Constant(0)), Lambda<Func<int>>(PreIncrementAssign(sum)))).Compile();
Func<int> one = counter(), other = counter();
Console.WriteLine($"{one()} {one()} {other()}");

Expression<Func<int, int>> sample = x => x * 2 + Math.Abs(x + 3);
var rewritten = (Expression<Func<int, int>>)new AddToSubtract().Visit(sample);
Console.WriteLine(
    $"{rewritten} {rewritten.Compile()(1)} {new AddToSubtract().Visit(odds) == odds} {Run(() => new Twice(Constant(4)))}");
Row(
    "text",
    [again, Goto(again), Label(done, n), Catch(error, n), choice.Cases[0], Default(typeof(int)), new Twice(n), Rethrow(),
    OnesComplement(n), AndAssign(
        Variable(typeof(bool)), Constant(true)), NewArrayBounds(typeof(int), n), Constant(new object()),
    Power(Constant(1.0), Constant(2.0)), Lambda(Empty()), Unbox(
        Constant(1, typeof(object)), typeof(int)), Field(null, typeof(string), "Empty")]);

Refused(() => Add(n, name));
Refused(() => Negate(name));
Refused(() => Convert(name, typeof(int)));
Refused(() => Assign(Constant(1), n));
Refused(() => Assign(n, name));
Refused(() => Constant(null, typeof(int)));
Refused(() => Condition(n, n, n));
Refused(() => Property(name, "Size"));
Refused(() => PropertyOrField(name, "Size"));
Refused(() => Call(name, typeof(string).GetMethod("Insert"), name, name));
Refused(() => Call(name, typeof(string).GetMethod("Insert")));
Refused(() => New(typeof(string)));
Refused(() => Lambda<Func<int, string>>(n, n));
Refused(() => Lambda<Func<int>>(n, n));
Refused(() => Lambda(n, n, n));
Refused(() => Lambda<Func<int>>(n).Compile());
Refused(() => Lambda<Action>(Goto(Label("lost"))).Compile());
Refused(() => Coalesce(n, n));
Refused(() => Add(null, n));

static void Row(object title, IEnumerable<object> cells) => Console.WriteLine($"{title}: {string.Join(" | ", cells)}");

static string Run(Func<Expression> make)
{
    try { return $"{Lambda<Func<object>>(Convert(make(), typeof(object))).Compile()() ?? "null"}"; }
    catch (Exception error) { return error.GetType().Name.Replace("Exception", ""); }
}

static void Refused(Func<object> make)
{
    try { Console.WriteLine(make()); }
    catch (Exception error) { Console.WriteLine($"{error.GetType().Name}: {error.Message}"); }
}

delegate int Bump(ref Cell cell);

struct Cell
{
    public int Value;
}

class AddToSubtract : ExpressionVisitor
{
    protected override Expression VisitBinary(BinaryExpression node) =>
        node.NodeType == ExpressionType.Add ? Subtract(Visit(node.Left), Visit(node.Right)) : base.VisitBinary(node);
}

class Twice(Expression operand) : Expression
{
    public override ExpressionType NodeType => ExpressionType.Extension;
    public override Type Type => operand.Type;
    public override bool CanReduce => true;
    public override Expression Reduce() => Add(operand, operand);
}
