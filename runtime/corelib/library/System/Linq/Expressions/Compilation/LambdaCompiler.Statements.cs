using System.Collections.Generic;
using System.Reflection.Emit;

namespace System.Linq.Expressions;

// Blocks, conditions, jumps and handlers. Every jump is a `leave`, and the value that it brings waits in a local.
internal sealed partial class LambdaCompiler
{
    private readonly Dictionary<LabelTarget, Destination> destinations = new();

    private void EmitStatement(Expression node)
    {
        switch (node)
        {
            case BlockExpression block:
                EmitBlock(block);
                break;
            case ConditionalExpression choice:
                EmitConditional(choice);
                break;
            case GotoExpression jump:
                Bring(jump.Target, jump.Value);
                il.Emit(OpCodes.Leave, DestinationOf(jump.Target).Label);
                break;
            case LabelExpression label:
                Renew(label.Target);
                Bring(label.Target, label.DefaultValue);
                Arrive(label.Target);
                break;
            case LoopExpression loop:
                EmitLoop(loop.Body, loop.ContinueLabel ?? Expression.Label(), loop.BreakLabel ?? Expression.Label());
                break;
            case TryExpression attempt:
                EmitTry(attempt);
                break;
            default:
                throw new ArgumentException("must be reducible node");
        }
    }

    private void EmitBlock(BlockExpression node)
    {
        var hidden = new Home[node.Variables.Count];
        for (int i = 0; i < hidden.Length; i++)
        {
            hidden[i] = Declare(node.Variables[i]);
        }

        for (int i = 0; i < node.Expressions.Count; i++)
        {
            Renew((node.Expressions[i] as LabelExpression)?.Target);
        }

        for (int i = 0; i < node.Expressions.Count; i++)
        {
            EmitAs(node.Expressions[i], i == node.Expressions.Count - 1 ? node.Type : typeof(void));
        }

        for (int i = 0; i < hidden.Length; i++)
        {
            Undeclare(node.Variables[i], hidden[i]);
        }
    }

    private void EmitLoop(Expression body, LabelTarget again, LabelTarget exit)
    {
        Renew(again);
        Renew(exit);
        Arrive(again);
        EmitAs(body, typeof(void));
        il.Emit(OpCodes.Br, DestinationOf(again).Label);
        Arrive(exit);
    }

    private void EmitConditional(ConditionalExpression node)
    {
        Label otherwise = il.DefineLabel(), end = il.DefineLabel();
        Emit(node.Test);
        il.Emit(OpCodes.Brfalse, otherwise);
        EmitAs(node.IfTrue, node.Type);
        il.Emit(OpCodes.Br, end);
        il.MarkLabel(otherwise);
        EmitAs(node.IfFalse, node.Type);
        il.MarkLabel(end);
    }

    private void EmitTry(TryExpression node)
    {
        var result = Expression.Label(node.Type);

        // A label just before the block must not be taken for one inside it.
        il.Emit(OpCodes.Nop);
        il.BeginExceptionBlock();
        Bring(result, node.Body);
        foreach (var handler in node.Handlers)
        {
            var variable = handler.Variable ?? Expression.Variable(handler.Test);
            var hidden = handler.Filter is null ? BeginCatch(variable) : BeginFilteredCatch(variable, handler.Filter);
            Bring(result, handler.Body);
            Undeclare(variable, hidden);
        }

        if ((node.Finally ?? node.Fault) is { } cleanup)
        {
            if (node.Finally is null)
            {
                il.BeginFaultBlock();
            }
            else
            {
                il.BeginFinallyBlock();
            }

            EmitAs(cleanup, typeof(void));
        }

        il.EndExceptionBlock();
        Arrive(result);
    }

    private Home BeginCatch(ParameterExpression variable)
    {
        il.BeginCatchBlock(variable.Type);
        var hidden = Declare(variable);
        Store(variable);
        return hidden;
    }

    private Home BeginFilteredCatch(ParameterExpression variable, Expression filter)
    {
        il.BeginExceptFilterBlock();
        il.Emit(OpCodes.Isinst, variable.Type);
        var hidden = Declare(variable);
        Store(variable);
        Emit(Expression.AndAlso(Expression.ReferenceNotEqual(variable, Expression.Constant(null)), filter));
        il.BeginCatchBlock(null);
        il.Emit(OpCodes.Pop);
        return hidden;
    }

    private void Bring(LabelTarget target, Expression value)
    {
        if (value is not null)
        {
            EmitAs(value, target.Type);
        }

        if (DestinationOf(target).Value is { } local)
        {
            il.Emit(OpCodes.Stloc, local);
        }
    }

    private void Arrive(LabelTarget target)
    {
        var destination = DestinationOf(target);
        if (il.IsMarked(destination.Label))
        {
            throw new InvalidOperationException($"Cannot redefine label '{target.Name}' in the same scope.");
        }

        il.MarkLabel(destination.Label);
        if (destination.Value is not null)
        {
            il.Emit(OpCodes.Ldloc, destination.Value);
        }
    }

    /// <summary>A block or a loop that stands twice in a tree has labels of its own each time.</summary>
    private void Renew(LabelTarget target)
    {
        if (target is not null && il.IsMarked(DestinationOf(target).Label))
        {
            destinations.Remove(target);
        }
    }

    private Destination DestinationOf(LabelTarget target)
    {
        if (!destinations.TryGetValue(target, out var destination))
        {
            var value = target.Type == typeof(void) ? null : il.DeclareLocal(target.Type);
            destinations[target] = destination = new Destination { Label = il.DefineLabel(), Value = value };
        }

        return destination;
    }

    private void CheckLabels()
    {
        foreach (var (target, destination) in destinations)
        {
            if (!il.IsMarked(destination.Label))
            {
                throw new InvalidOperationException($"Cannot jump to undefined label '{target.Name}'.");
            }
        }
    }

    private sealed class Destination
    {
        public Label Label;
        public LocalBuilder Value;
    }
}
