using System.Collections.Generic;

namespace System.Linq.Expressions;

/// <summary>
/// Finds the variables that a lambda uses from the lambdas around it. On the way it reduces the nodes that scripts
/// define,
/// so that what is compiled is what was searched.
/// </summary>
internal sealed class CaptureFinder : ExpressionVisitor
{
    /// <summary>Those that are used from an inner lambda, or that nothing declares.</summary>
    public readonly HashSet<ParameterExpression> Captured = new();
    public readonly List<ParameterExpression> Free = new();
    /// <summary>For each variable in scope, how many lambdas are around its innermost declaration.</summary>
    private readonly Dictionary<ParameterExpression, int> depths = new();
    private int depth;

    protected internal override Expression VisitExtension(Expression node) =>
        node.CanReduce ? Visit(node.ReduceAndCheck()) : base.VisitExtension(node);

    protected internal override Expression VisitLambda<T>(Expression<T> node)
    {
        depth++;
        var visited = Within(node.Parameters, () => base.VisitLambda(node));
        depth--;
        return visited;
    }

    protected internal override Expression VisitBlock(BlockExpression node) =>
        Within(node.Variables, () => base.VisitBlock(node));

    protected override CatchBlock VisitCatchBlock(CatchBlock node) =>
        Within(node.Variable is null ? [] : [node.Variable], () => base.VisitCatchBlock(node));

    protected internal override Expression VisitParameter(ParameterExpression node)
    {
        int declared = depths.GetValueOrDefault(node);
        if (declared != depth)
        {
            Captured.Add(node);
        }

        if (declared == 0 && !Free.Contains(node))
        {
            Free.Add(node);
        }

        return node;
    }

    private T Within<T>(IReadOnlyList<ParameterExpression> variables, Func<T> visit)
    {
        int[] outer = new int[variables.Count];
        for (int i = 0; i < outer.Length; i++)
        {
            (outer[i], depths[variables[i]]) = (depths.GetValueOrDefault(variables[i]), depth);
        }

        var visited = visit();
        for (int i = 0; i < outer.Length; i++)
        {
            depths[variables[i]] = outer[i];
        }

        return visited;
    }
}
