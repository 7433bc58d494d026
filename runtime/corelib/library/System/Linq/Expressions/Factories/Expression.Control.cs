using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions;

// Blocks, choices, loops, labels and exceptions.
public abstract partial class Expression
{
    public static BlockExpression Block(params Expression[] expressions) => Block((IEnumerable<Expression>)expressions);

    public static BlockExpression Block(IEnumerable<Expression> expressions) =>
        Block(new ParameterExpression[0], expressions);

    public static BlockExpression Block(Type type, params Expression[] expressions) =>
        Block(type, (IEnumerable<Expression>)expressions);

    public static BlockExpression Block(Type type, IEnumerable<Expression> expressions) =>
        Block(type, new ParameterExpression[0], expressions);

    public static BlockExpression Block(IEnumerable<ParameterExpression> variables, params Expression[] expressions) =>
        Block(variables, (IEnumerable<Expression>)expressions);

    public static BlockExpression Block(IEnumerable<ParameterExpression> variables, IEnumerable<Expression> expressions)
    {
        var all = Require.AllReadable(System.Throw.IfNull(expressions, "expressions"), "expressions");
        return Block(all.Count == 0 ? typeof(void) : all[all.Count - 1].Type, variables, all);
    }

    public static BlockExpression Block(
        Type type, IEnumerable<ParameterExpression> variables, params Expression[] expressions) =>
        Block(type, variables, (IEnumerable<Expression>)expressions);

    public static BlockExpression Block(
        Type type, IEnumerable<ParameterExpression> variables, IEnumerable<Expression> expressions)
    {
        var (locals, all) = (Require.Distinct(variables, "variables"), Require.AllReadable(expressions, "expressions"));
        foreach (var local in locals)
        {
            Require.Value(TypeRules.DeclaredType(local));
        }

        Require.Yields(all.Count == 0 ? Empty() : all[all.Count - 1], Require.Closed(type), false);
        return new(type, locals, all);
    }

    public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse) =>
        Require.Readable(ifTrue, "ifTrue").Type == Require.Readable(ifFalse, "ifFalse").Type
            ? Condition(test, ifTrue, ifFalse, ifTrue.Type)
            : throw Require.TypesDiffer();

    public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse, Type type)
    {
        Require.Yields(Require.Readable(ifTrue, "ifTrue"), Require.Closed(type), false);
        Require.Yields(Require.Readable(ifFalse, "ifFalse"), type, false);
        return new(type, Require.Boolean(test, "test"), ifTrue, ifFalse);
    }

    public static ConditionalExpression IfThen(Expression test, Expression ifTrue) => IfThenElse(test, ifTrue, Empty());

    public static ConditionalExpression IfThenElse(Expression test, Expression ifTrue, Expression ifFalse) =>
        Condition(test, ifTrue, ifFalse, typeof(void));

    public static LabelTarget Label() => Label(typeof(void), null);

    public static LabelTarget Label(string name) => Label(typeof(void), name);

    public static LabelTarget Label(Type type) => Label(type, null);

    public static LabelTarget Label(Type type, string name) => new(Require.Closed(type), name);

    public static LabelExpression Label(LabelTarget target) => Label(target, null);

    public static LabelExpression Label(LabelTarget target, Expression defaultValue) =>
        new(target, Require.Brought(target, defaultValue));

    public static GotoExpression MakeGoto(GotoExpressionKind kind, LabelTarget target, Expression value, Type type) =>
        new(Require.Closed(type), kind, target, Require.Brought(target, value));

    public static LoopExpression Loop(Expression body) => Loop(body, null, null);

    public static LoopExpression Loop(Expression body, LabelTarget @break) => Loop(body, @break, null);

    public static LoopExpression Loop(Expression body, LabelTarget @break, LabelTarget @continue) =>
        @continue is null || @continue.Type == typeof(void)
            ? new(Require.Readable(body, "body"), @break, @continue)
            : throw new ArgumentException("Type must be System.Void for this label argument", "continue");

    public static SwitchCase SwitchCase(Expression body, params Expression[] testValues) =>
        SwitchCase(body, (IEnumerable<Expression>)testValues);

    public static SwitchCase SwitchCase(Expression body, IEnumerable<Expression> testValues) =>
        Require.AllReadable(testValues, "testValues") is { Count: > 0 } values
            ? new(values, Require.Readable(body, "body"))
            : throw new ArgumentException("Non-empty collection required", "testValues");

    public static SwitchExpression Switch(Expression switchValue, params SwitchCase[] cases) =>
        Switch(null, switchValue, null, null, cases);

    public static SwitchExpression Switch(Expression switchValue, Expression defaultBody, params SwitchCase[] cases) =>
        Switch(null, switchValue, defaultBody, null, cases);

    public static SwitchExpression Switch(
        Expression switchValue, Expression defaultBody, MethodInfo comparison, params IEnumerable<SwitchCase> cases) =>
        Switch(null, switchValue, defaultBody, comparison, cases);

    public static SwitchExpression Switch(
        Type type, Expression switchValue, Expression defaultBody, MethodInfo comparison,
        params IEnumerable<SwitchCase> cases)
    {
        var all = Require.All(cases, "cases");
        var result = type ?? (all.Count > 0 ? all[0].Body : defaultBody)?.Type ?? typeof(void);
        Require.Readable(switchValue, "switchValue");
        foreach (var choice in all)
        {
            Require.Yields(choice.Body, result, type is null);
            foreach (var value in choice.TestValues)
            {
                comparison = Require.Boolean(Equal(switchValue, value, false, comparison), "comparison").Method;
            }
        }

        Require.Yields(defaultBody ?? Empty(), result, type is null);
        return new(result, switchValue, all, defaultBody, comparison);
    }

    public static UnaryExpression Throw(Expression value) => Throw(value, typeof(void));

    public static UnaryExpression Throw(Expression value, Type type) => value?.Type.IsValueType == true
        ? throw new ArgumentException("Argument must not have a value type.", "value")
        : new(ExpressionType.Throw, Require.Closed(type), value, null);

    public static UnaryExpression Rethrow() => Throw(null);

    public static UnaryExpression Rethrow(Type type) => Throw(null, type);

    public static CatchBlock Catch(Type type, Expression body, Expression filter = null) =>
        MakeCatchBlock(type, null, body, filter);

    public static CatchBlock Catch(ParameterExpression variable, Expression body, Expression filter = null) =>
        MakeCatchBlock(System.Throw.IfNull(variable, "variable").Type, variable, body, filter);

    public static CatchBlock MakeCatchBlock(
        Type type, ParameterExpression variable, Expression body, Expression filter) =>
        variable is null || TypeRules.DeclaredType(variable) == type
            ? new(Require.Value(type), variable, Require.Readable(body, "body"),
                filter is null ? null : Require.Boolean(filter, "filter"))
            : throw Require.TypesDiffer();

    public static TryExpression TryCatch(Expression body, params CatchBlock[] handlers) =>
        MakeTry(null, body, null, null, handlers);

    public static TryExpression TryCatchFinally(Expression body, Expression @finally, params CatchBlock[] handlers) =>
        MakeTry(null, body, @finally, null, handlers);

    public static TryExpression TryFinally(Expression body, Expression @finally) =>
        MakeTry(null, body, @finally, null, null);

    public static TryExpression TryFault(Expression body, Expression fault) => MakeTry(null, body, null, fault, null);

    public static TryExpression MakeTry(
        Type type, Expression body, Expression @finally, Expression fault, IEnumerable<CatchBlock> handlers)
    {
        var (all, result) = (Require.All(handlers, "handlers"), type ?? Require.Readable(body, "body").Type);
        if ((fault is not null) == (@finally is not null || all.Count > 0))
        {
            throw fault is null
                ? new ArgumentException("try must have at least one catch, finally, or fault clause")
                : new ArgumentException("fault cannot be used with catch or finally clauses", "fault");
        }

        Require.Yields(Require.Readable(body, "body"), result, false);
        foreach (var handler in all)
        {
            Require.Yields(handler.Body, result, type is null);
        }

        return new(result, body, all, @finally, fault);
    }
}
