using System.Linq.Expressions;
using System.Reflection;

namespace System.Linq;

/// <summary>
/// Turns a chain of <see cref="Queryable"/>'s operators into one of <see cref="Enumerable"/>'s. A query inside a lambda
/// is left as it is, and is translated when it runs.
/// </summary>
internal static class QueryTranslator
{
    public static Expression Translate(Expression query)
    {
        if (query is not MethodCallExpression call || call.Method.DeclaringType != typeof(Queryable)
            || call.Method.Name == nameof(Queryable.AsQueryable))
        {
            return query is UnaryExpression { NodeType: ExpressionType.Quote } quote ? quote.Operand : query;
        }

        Expression[] arguments = [.. call.Arguments.Select(Translate)];
        Type[] generic = call.Method.GetGenericArguments();
        MethodInfo twin = typeof(Enumerable).GetMember(call.Method.Name).Cast<MethodInfo>()
            .Where(method => method.GetGenericArguments().Length == generic.Length)
            .OrderBy(method => method.GetParameters().Length)
            .Select(method => generic.Length == 0 ? method : method.MakeGenericMethod(generic))
            .First(method => Accepts(method.GetParameters(), arguments));
        ParameterInfo[] omitted = twin.GetParameters()[arguments.Length..];
        return Expression.Call(twin, [.. arguments, .. omitted.Select(each => Expression.Default(each.ParameterType))]);
    }

    private static bool Accepts(ParameterInfo[] parameters, Expression[] arguments) =>
        parameters.Length >= arguments.Length && parameters.All(parameter => parameter.Position < arguments.Length
            ? parameter.ParameterType.IsAssignableFrom(arguments[parameter.Position].Type)
            : parameter.IsOptional);
}
