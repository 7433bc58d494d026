using System.Collections.Generic;

namespace System.Reflection.Emit;

// Exception blocks. Each part of one is ended, with the right instruction, when the next begins.
public sealed partial class ILGenerator
{
    /// <summary>A clause is added when its handler ends, so inner ones come first.</summary>
    internal readonly List<ExceptionClause> Clauses = new();
    private OpenBlock innermost;

    internal bool HasOpenBlock => innermost != null;

    private OpenBlock Current => innermost ?? throw new NotSupportedException("Not currently in an exception block.");

    /// <summary>Returns the label that follows the whole block.</summary>
    public Label BeginExceptionBlock()
    {
        var clause = new ExceptionClause { Start = Code.Count, Kind = HandlerKind.None };
        innermost = new OpenBlock { Outer = innermost, After = DefineLabel(), Clause = clause };
        return innermost.After;
    }

    /// <summary>After a filter the type must be null.</summary>
    public void BeginCatchBlock(Type exceptionType)
    {
        ref var clause = ref Current.Clause;
        if (clause.Kind != HandlerKind.Filter)
        {
            BeginHandler(HandlerKind.Catch, Throw.IfNull(exceptionType, "exceptionType"));
            return;
        }

        if (exceptionType != null)
        {
            Throw.Argument("Should not specify exception type for catch clause for filter block.");
        }

        Emit(OpCodes.Endfilter);
        (clause.Kind, clause.FilterStart, clause.HandlerStart) =
            (HandlerKind.FilteredCatch, clause.HandlerStart, Code.Count);
    }

    public void BeginExceptFilterBlock() => BeginHandler(HandlerKind.Filter, null);

    public void BeginFinallyBlock() => BeginHandler(HandlerKind.Finally, null);

    public void BeginFaultBlock() => BeginHandler(HandlerKind.Fault, null);

    public void EndExceptionBlock()
    {
        var block = Current;
        if (block.Clause.Kind == HandlerKind.None)
        {
            throw IncorrectBlock();
        }

        EndPart(block);
        MarkLabel(block.After);
        innermost = block.Outer;
    }

    private static InvalidOperationException IncorrectBlock() => new("Incorrect code generation for exception block.");

    private void BeginHandler(HandlerKind kind, Type caught)
    {
        var block = Current;
        ref var clause = ref block.Clause;
        EndPart(block);

        // A finally protects the catch handlers too, and nothing that follows it shares its range.
        if (clause.Kind is HandlerKind.None or HandlerKind.Finally || kind == HandlerKind.Finally)
        {
            clause.End = Code.Count;
        }

        (clause.Kind, clause.Caught, clause.HandlerStart) = (kind, caught, Code.Count);
    }

    private void EndPart(OpenBlock block)
    {
        switch (block.Clause.Kind)
        {
            case HandlerKind.Filter:
                throw IncorrectBlock();
            case HandlerKind.Finally or HandlerKind.Fault:
                Emit(OpCodes.Endfinally);
                break;
            default:
                Emit(OpCodes.Leave, block.After);
                break;
        }

        if (block.Clause.Kind != HandlerKind.None)
        {
            Clauses.Add(block.Clause with { HandlerEnd = Code.Count });
        }
    }

    private sealed class OpenBlock
    {
        public OpenBlock Outer;
        public Label After;
        /// <summary>That of the handler being written.</summary>
        public ExceptionClause Clause;
    }
}
