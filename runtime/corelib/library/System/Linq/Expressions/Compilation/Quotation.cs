using System.Collections.Generic;

namespace System.Linq.Expressions;

/// <summary>Ties the free variables of a quoted lambda to the boxes that hold them in running code.</summary>
internal sealed class Quotation : ExpressionVisitor
{
    private readonly List<ParameterExpression> variables;
    private readonly object[] boxes;
    /// <summary>The variables that the tree declares again around the node being visited.</summary>
    private readonly List<ParameterExpression> hidden = new();

    public Quotation(List<ParameterExpression> variables, object[] boxes)
    {
        this.variables = variables;
        this.boxes = boxes;
    }

    protected internal override Expression VisitLambda<T>(Expression<T> node) =>
        Hiding(node.Parameters, () => base.VisitLambda(node));

    protected internal override Expression VisitBlock(BlockExpression node) =>
        Hiding(node.Variables, () => base.VisitBlock(node));

    protected override CatchBlock VisitCatchBlock(CatchBlock node) =>
        Hiding([node.Variable], () => base.VisitCatchBlock(node));

    protected internal override Expression VisitParameter(ParameterExpression node) => hidden.Contains(node)
        ? node
        : Expression.Field(Expression.Constant(boxes[variables.IndexOf(node)]), "Value");

    private T Hiding<T>(IReadOnlyList<ParameterExpression> declared, Func<T> visit)
    {
        hidden.AddRange(declared);
        var visited = visit();
        hidden.RemoveRange(hidden.Count - declared.Count, declared.Count);
        return visited;
    }
}
