using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions;

// Calls, lambdas and quotations.
public abstract partial class Expression
{
    private const int MostDelegateParameters = 16;

    public static MethodCallExpression Call(MethodInfo method, params Expression[] arguments) =>
        Call(null, method, arguments);

    public static MethodCallExpression Call(MethodInfo method, IEnumerable<Expression> arguments) =>
        Call(null, method, arguments);

    public static MethodCallExpression Call(Expression instance, MethodInfo method, params Expression[] arguments) =>
        Call(instance, method, (IEnumerable<Expression>)arguments);

    public static MethodCallExpression Call(Expression instance, MethodInfo method, IEnumerable<Expression> arguments)
    {
        if (System.Throw.IfNull(method, "method").ContainsGenericParameters)
        {
            string reason = method.IsGenericMethodDefinition
                ? "is a generic method definition"
                : "contains generic parameters";
            throw new ArgumentException($"Method {method} {reason}", "method");
        }

        Require.Owner(instance, method, method.IsStatic, "method");
        return new(instance, method, Require.Arguments(method, arguments));
    }

    public static MethodCallExpression Call(
        Expression instance, string methodName, Type[] typeArguments, params Expression[] arguments)
    {
        var type = Require.Readable(instance, "instance").Type;
        return Call(instance, MemberLookup.Method(type, methodName, typeArguments, arguments, false), arguments);
    }

    public static MethodCallExpression Call(
        Type type, string methodName, Type[] typeArguments, params Expression[] arguments) =>
        Call(null, MemberLookup.Method(type, methodName, typeArguments, arguments, true), arguments);

    public static InvocationExpression Invoke(Expression expression, params Expression[] arguments) =>
        Invoke(expression, (IEnumerable<Expression>)arguments);

    public static InvocationExpression Invoke(Expression expression, IEnumerable<Expression> arguments)
    {
        var type = Require.Readable(expression, "expression").Type;
        var invoke = TypeRules.InvokeOf(TypeRules.Unquoted(type))
            ?? throw new ArgumentException($"Expression of type '{type}' cannot be invoked", "expression");
        return new(invoke.ReturnType, expression, Require.Arguments(invoke, arguments, true));
    }

    public static UnaryExpression Quote(Expression expression) =>
        Require.Readable(expression, "expression") is LambdaExpression lambda
            ? new(ExpressionType.Quote, lambda.QuotedType, lambda, null)
            : throw new ArgumentException("Quoted expression must be a lambda", "expression");

    public static Expression<TDelegate> Lambda<TDelegate>(Expression body, params ParameterExpression[] parameters) =>
        Lambda<TDelegate>(body, null, false, parameters);

    public static Expression<TDelegate> Lambda<TDelegate>(
        Expression body, IEnumerable<ParameterExpression> parameters) =>
        Lambda<TDelegate>(body, null, false, parameters);

    public static Expression<TDelegate> Lambda<TDelegate>(
        Expression body, bool tailCall, params ParameterExpression[] parameters) =>
        Lambda<TDelegate>(body, null, tailCall, parameters);

    public static Expression<TDelegate> Lambda<TDelegate>(
        Expression body, string name, IEnumerable<ParameterExpression> parameters) =>
        Lambda<TDelegate>(body, name, false, parameters);

    public static Expression<TDelegate> Lambda<TDelegate>(
        Expression body, string name, bool tailCall, IEnumerable<ParameterExpression> parameters)
    {
        var all = Require.Distinct(parameters, "parameters");
        return new(Require.Function(typeof(TDelegate), body, all), name, tailCall, all);
    }

    public static LambdaExpression Lambda(Expression body, params ParameterExpression[] parameters) =>
        Lambda(body, null, parameters);

    public static LambdaExpression Lambda(Expression body, IEnumerable<ParameterExpression> parameters) =>
        Lambda(body, null, parameters);

    public static LambdaExpression Lambda(Expression body, string name, IEnumerable<ParameterExpression> parameters)
    {
        var all = Require.Distinct(parameters, "parameters");
        var types = all.Select(TypeRules.DeclaredType).Append(Require.Readable(body, "body").Type);
        return Lambda(GetDelegateType(types.ToArray()), body, name, all);
    }

    public static LambdaExpression Lambda(
        Type delegateType, Expression body, params ParameterExpression[] parameters) =>
        Lambda(delegateType, body, null, parameters);

    public static LambdaExpression Lambda(
        Type delegateType, Expression body, IEnumerable<ParameterExpression> parameters) =>
        Lambda(delegateType, body, null, parameters);

    public static LambdaExpression Lambda(
        Type delegateType, Expression body, string name, IEnumerable<ParameterExpression> parameters)
    {
        Type[] signature = [typeof(Expression), typeof(string), typeof(IEnumerable<ParameterExpression>)];
        var make = typeof(Expression).GetMethod("Lambda", 1, signature).MakeGenericMethod(Require.Closed(delegateType));
        return (LambdaExpression)make.Invoke(
            null, BindingFlags.DoNotWrapExceptions, null, [body, name, parameters], null);
    }

    public static Type GetActionType(params Type[] typeArgs) =>
        System.Throw.IfNull(typeArgs, "typeArgs").Length == 0 ? typeof(Action) : Instantiate("Action", typeArgs, 0);

    public static Type GetFuncType(params Type[] typeArgs) => Instantiate("Func", typeArgs, 1);

    /// <summary>The last type is the result. Only an <c>Action</c> or a <c>Func</c> can be chosen.</summary>
    public static Type GetDelegateType(params Type[] typeArgs) =>
        System.Throw.IfNull(typeArgs, "typeArgs") is [.. var parameters, var result] && result == typeof(void)
            ? GetActionType(parameters)
            : GetFuncType(typeArgs);

    private static Type Instantiate(string family, Type[] arguments, int results)
    {
        if (Array.Exists(Type.PrivateCopy(arguments), type => type.IsByRef))
        {
            throw new ArgumentException("Type must not be ByRef", "typeArgs");
        }

        return arguments.Length > 0 && arguments.Length <= MostDelegateParameters + results
            ? typeof(Action).Assembly.GetType($"System.{family}`{arguments.Length}").MakeGenericType(arguments)
            : throw new ArgumentException(
                $"An incorrect number of type arguments were specified for the declaration of a {family} type.",
                "typeArgs");
    }
}
