using System.Collections;
using System.Collections.Generic;
using System.Linq.Expressions;
using System.Reflection;

namespace System.Linq;

/// <summary>The operators of a query. Each describes its own call, and hands that to the source's provider.</summary>
public static partial class Queryable
{
    public static IQueryable<T> AsQueryable<T>(this IEnumerable<T> source) =>
        source as IQueryable<T> ?? new EnumerableQuery<T>(Throw.IfNull(source, "source"));

    public static IQueryable AsQueryable(this IEnumerable source) =>
        source as IQueryable ?? (IQueryable)Activator.CreateInstance(
            typeof(EnumerableQuery<>).MakeGenericType(ElementOf(Throw.IfNull(source, "source").GetType())), source);

    internal static Type ElementOf(Type sequence) => sequence.GetInterfaces().Prepend(sequence)
        .FirstOrDefault(type => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(IEnumerable<>))
        ?.GetGenericArguments()[0] ?? throw new ArgumentException($"{sequence} is not IEnumerable<>.");

    // The arguments choose the overload that a method group stands for, and so give the method to describe.
    private static TResult Apply<TSource, TResult>(Func<TSource, TResult> self, TSource source) =>
        Submit<TResult>(self, source);

    private static TResult Apply<TSource, T1, TResult>(Func<TSource, T1, TResult> self, TSource source, T1 first) =>
        Submit<TResult>(self, source, first);

    private static TResult Apply<TSource, T1, T2, TResult>(
        Func<TSource, T1, T2, TResult> self, TSource source, T1 first, T2 second) =>
        Submit<TResult>(self, source, first, second);

    private static TResult Apply<TSource, T1, T2, T3, T4, TResult>(
        Func<TSource, T1, T2, T3, T4, TResult> self, TSource source, T1 first, T2 second, T3 third, T4 fourth) =>
        Submit<TResult>(self, source, first, second, third, fourth);

    /// <summary>An operator that is declared to give a query makes one; any other runs at once.</summary>
    private static TResult Submit<TResult>(Delegate self, params object[] arguments)
    {
        IQueryProvider provider = ((IQueryable)Throw.IfNull(arguments[0], "source")).Provider;
        MethodInfo declared = self.Method.IsGenericMethod ? self.Method.GetGenericMethodDefinition() : self.Method;
        if (!declared.ReturnType.IsGenericType || !typeof(TResult).IsAssignableTo(typeof(IQueryable)))
        {
            return provider.Execute<TResult>(Describe(self, arguments));
        }

        MethodInfo create = typeof(IQueryProvider).GetMethod(nameof(provider.CreateQuery), 1, [typeof(Expression)]);
        return (TResult)create.MakeGenericMethod(typeof(TResult).GetGenericArguments())
            .Invoke(provider, BindingFlags.DoNotWrapExceptions, null, [Describe(self, arguments)], null);
    }

    private static Expression Describe(Delegate self, object[] arguments) => Expression.Call(
        self.Method,
        self.Method.GetParameters().Zip(arguments, (parameter, argument) => argument switch
        {
            LambdaExpression lambda => Expression.Quote(lambda),
            IQueryable query when parameter.ParameterType.IsAssignableTo(typeof(IEnumerable)) => query.Expression,
            _ => Expression.Constant(argument, parameter.ParameterType),
        }));
}
