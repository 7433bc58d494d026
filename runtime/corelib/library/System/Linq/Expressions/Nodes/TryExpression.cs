using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>A protected expression and its handlers.</summary>
public sealed class TryExpression : Expression
{
    internal TryExpression(
        Type type, Expression body, ReadOnlyCollection<CatchBlock> handlers, Expression @finally, Expression fault)
        : base(ExpressionType.Try, type)
    {
        Body = body;
        Handlers = handlers;
        Finally = @finally;
        Fault = fault;
    }

    public Expression Body { get; }

    public ReadOnlyCollection<CatchBlock> Handlers { get; }

    public Expression Finally { get; }

    public Expression Fault { get; }

    public TryExpression Update(
        Expression body, IEnumerable<CatchBlock> handlers, Expression @finally, Expression fault) =>
        body == Body && Require.AreSame(handlers, Handlers) && @finally == Finally && fault == Fault
            ? this
            : MakeTry(Type, body, @finally, fault, handlers);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitTry(this);
}
