namespace System.Linq.Expressions;

/// <summary>A node of an expression tree. Nodes never change, and static methods here make and check them.</summary>
public abstract partial class Expression
{
    private readonly ExpressionType nodeType;
    private readonly Type type;

    protected Expression()
    {
    }

    private protected Expression(ExpressionType nodeType, Type type)
    {
        this.nodeType = nodeType;
        this.type = type;
    }

    public virtual ExpressionType NodeType => type != null ? nodeType : throw NotOverridden("NodeType");

    public virtual Type Type => type ?? throw NotOverridden("Type");

    public virtual bool CanReduce => false;

    public static ConstantExpression Constant(object value) => new(value?.GetType() ?? typeof(object), value);

    public static ConstantExpression Constant(object value, Type type) =>
        (value is null ? TypeRules.CanBeNull(Require.Closed(type)) : Require.Closed(type).IsInstanceOfType(value))
            ? new(type, value)
            : throw Require.TypesDiffer();

    public static DefaultExpression Default(Type type) => new(Require.Closed(type));

    public static DefaultExpression Empty() => new(typeof(void));

    public static ParameterExpression Parameter(Type type) => Parameter(type, null);

    public static ParameterExpression Parameter(Type type, string name) => System.Throw.IfNull(type, "type").IsByRef
        ? new(Require.Value(type.GetElementType()), name, true)
        : Variable(type, name);

    public static ParameterExpression Variable(Type type) => Variable(type, null);

    public static ParameterExpression Variable(Type type, string name) => new(Require.Value(type), name, false);

    /// <summary>Says the same with simpler nodes.</summary>
    public virtual Expression Reduce() => CanReduce
        ? throw new ArgumentException("reducible nodes must override Expression.Reduce()")
        : this;

    public Expression ReduceAndCheck()
    {
        var reduced = CanReduce ? Reduce() : throw new ArgumentException("must be reducible node");
        if (reduced is null || reduced == this)
        {
            throw new ArgumentException("node cannot reduce to itself or null");
        }

        return TypeRules.Holds(Type, reduced.Type)
            ? reduced
            : throw new ArgumentException("cannot assign from the reduced node type to the original node type");
    }

    public Expression ReduceExtensions()
    {
        var node = this;
        while (node.NodeType == ExpressionType.Extension)
        {
            node = node.ReduceAndCheck();
        }

        return node;
    }

    public override string ToString() => ExpressionPrinter.Print(printer => printer.Write(this));

    protected internal virtual Expression Accept(ExpressionVisitor visitor) => visitor.VisitExtension(this);

    protected internal virtual Expression VisitChildren(ExpressionVisitor visitor) => visitor.Visit(ReduceAndCheck());

    private static InvalidOperationException NotOverridden(string property) =>
        new($"Extension node must override the property Expression.{property}.");
}
