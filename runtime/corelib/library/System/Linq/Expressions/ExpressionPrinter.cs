using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Linq.Expressions;

/// <summary>Writes a tree as <c>ToString</c> shows it. The bodies of blocks, loops and handlers are left out.</summary>
internal sealed class ExpressionPrinter
{
    private readonly StringBuilder text = new();
    /// <summary>Numbers the parameters and labels that have no name, as they are met.</summary>
    private readonly Dictionary<object, int> numbers = new();

    public static string Print(Action<ExpressionPrinter> write)
    {
        var printer = new ExpressionPrinter();
        write(printer);
        return printer.text.ToString();
    }

    /// <summary>Each part is a node, or text.</summary>
    public void Write(params object[] parts)
    {
        foreach (object part in parts)
        {
            if (part is string plain)
            {
                text.Append(plain);
            }
            else
            {
                Write(PartsOf(part));
            }
        }
    }

    private static object[] Joined<T>(IReadOnlyList<T> items, int start = 0)
    {
        var parts = new List<object>();
        for (int i = start; i < items.Count; i++)
        {
            parts.Add(i > start ? ", " : "");
            parts.Add(items[i]);
        }

        return parts.ToArray();
    }

    private static object[] PartsOf(BinaryExpression node)
    {
        if (node.NodeType == ExpressionType.ArrayIndex)
        {
            return [node.Left, "[", node.Right, "]"];
        }

        var operation = BinaryOperators.WithoutAssignment(node.NodeType);
        string symbol = BinaryOperators.Spelling(operation).Symbol;
        if (operation is ExpressionType.And or ExpressionType.Or && TypeRules.IsBoolean(node.Left.Type))
        {
            symbol = node.CanReduce ? symbol + symbol : operation.ToString();
        }

        return ["(", node.Left, " ", symbol, node.CanReduce ? "= " : " ", node.Right, ")"];
    }

    private static object[] PartsOf(UnaryExpression node) => node.NodeType switch
    {
        ExpressionType.Negate or ExpressionType.NegateChecked => ["-", node.Operand],
        ExpressionType.UnaryPlus => ["+", node.Operand],
        ExpressionType.OnesComplement => ["~(", node.Operand, ")"],
        ExpressionType.Quote => [node.Operand],
        ExpressionType.Throw => ["throw(", node.Operand, ")"],
        ExpressionType.TypeAs => ["(", node.Operand, " As ", node.Type.Name, ")"],
        ExpressionType.PreIncrementAssign => ["++", node.Operand],
        ExpressionType.PreDecrementAssign => ["--", node.Operand],
        ExpressionType.PostIncrementAssign => [node.Operand, "++"],
        ExpressionType.PostDecrementAssign => [node.Operand, "--"],
        ExpressionType.Convert or ExpressionType.ConvertChecked =>
            [node.NodeType + "(", node.Operand, ", ", node.Type.Name, ")"],
        _ => [node.NodeType + "(", node.Operand, ")"],
    };

    private static object[] PartsOf(MethodCallExpression node)
    {
        bool isExtension = node.Method.member.Has(MemberTraits.Extension);
        var receiver = isExtension ? node.Arguments[0] : node.Object;
        var arguments = Joined(node.Arguments, isExtension ? 1 : 0);
        return [receiver, receiver is null ? "" : ".", node.Method.Name, "(", arguments, ")"];
    }

    private static object[] PartsOf(NewExpression node)
    {
        var arguments = node.Arguments.Select(
            (argument, i) => new object[] { node.Members is null ? "" : node.Members[i].Name + " = ", argument });
        return ["new ", node.Type.Name, "(", Joined(arguments.ToArray()), ")"];
    }

    private static string Show(object value) => value switch
    {
        null => "null",
        string text => '"' + text + '"',
        _ => value.ToString() == value.GetType().ToString() ? $"value({value})" : value.ToString(),
    };

    private object[] PartsOf(object part) => part switch
    {
        null => [],
        object[] parts => parts,
        BinaryExpression node => PartsOf(node),
        UnaryExpression node => PartsOf(node),
        MethodCallExpression node => PartsOf(node),
        NewExpression node => PartsOf(node),
        ConstantExpression node => [Show(node.Value)],
        DefaultExpression node => ["default(", node.Type.Name, ")"],
        ParameterExpression node => [node.IsByRef ? "ref " : "", NameOf(node, node.Name, "Param_")],
        LambdaExpression { Parameters: [var only] } node => [only, " => ", node.Body],
        LambdaExpression node => ["(", Joined(node.Parameters), ") => ", node.Body],
        MemberExpression node => [(object)node.Expression ?? node.Member.DeclaringType.Name, ".", node.Member.Name],
        IndexExpression node =>
            [node.Object, node.Indexer is null ? "" : "." + node.Indexer.Name, "[", Joined(node.Arguments), "]"],
        InvocationExpression node => ["Invoke(", Joined([node.Expression, .. node.Arguments]), ")"],
        ConditionalExpression node => ["IIF(", Joined([node.Test, node.IfTrue, node.IfFalse]), ")"],
        TypeBinaryExpression { NodeType: ExpressionType.TypeIs } node =>
            ["(", node.Expression, " Is ", node.TypeOperand.Name, ")"],
        TypeBinaryExpression node => ["(", node.Expression, " TypeEqual ", node.TypeOperand.Name, ")"],
        NewArrayExpression { NodeType: ExpressionType.NewArrayInit } node =>
            ["new [] {", Joined(node.Expressions), "}"],
        NewArrayExpression node => ["new ", node.Type.ToString(), "(", Joined(node.Expressions), ")"],
        MemberInitExpression node => [node.NewExpression, " {", Joined(node.Bindings), "}"],
        ListInitExpression node => [node.NewExpression, " {", Joined(node.Initializers), "}"],
        MemberAssignment node => [node.Member.Name, " = ", node.Expression],
        MemberMemberBinding node => [node.Member.Name, " = {", Joined(node.Bindings), "}"],
        MemberListBinding node => [node.Member.Name, " = {", Joined(node.Initializers), "}"],
        ElementInit node => [node.AddMethod.ToString(), "(", Joined(node.Arguments), ")"],
        _ => PartsOfStatement(part),
    };

    private object[] PartsOfStatement(object part) => part switch
    {
        BlockExpression node =>
            ["{", .. node.Variables.Select(variable => new object[] { "var ", variable, ";" }), " ... }"],
        LabelTarget node => [NameOf(node, node.Name, "UnnamedLabel_")],
        LabelExpression node => ["{ ... } ", node.Target, ":"],
        GotoExpression { Value: null } node => [node.Kind.ToString().ToLowerInvariant(), " ", node.Target],
        GotoExpression node => [node.Kind.ToString().ToLowerInvariant(), " ", node.Target, " (", node.Value, ")"],
        LoopExpression => ["loop { ... }"],
        TryExpression => ["try { ... }"],
        CatchBlock node => ["catch (", node.Test.Name, node.Variable?.Name is { } name ? " " + name : "", ") { ... }"],
        SwitchExpression node => ["switch (", node.SwitchValue, ") { ... }"],
        SwitchCase node => ["case (", Joined(node.TestValues), "): ..."],
        _ when part.GetType().GetMethod("ToString", []).DeclaringType == typeof(Expression) => [$"[{part.GetType()}]"],
        _ => [part.ToString()],
    };

    private string NameOf(object node, string name, string prefix)
    {
        if (!string.IsNullOrEmpty(name))
        {
            return name;
        }

        numbers.TryAdd(node, numbers.Count);
        return prefix + numbers[node];
    }
}
