using System.Reflection;

namespace System.Linq.Expressions;

// What the compiler calls, beside the public factories, to make the tree of a lambda.
public abstract partial class Expression
{
    private const int MostSeparateArguments = 3;

    internal static Expression<TDelegate> LambdaOf<TDelegate>(Expression body, ParameterExpression[] parameters) =>
        Lambda<TDelegate>(body, parameters);

    /// <summary>A variable of the method around the lambda, which lives in a field of a closure.</summary>
    internal static Expression VariableOf(object closure, FieldInfo field) => Field(Constant(closure), field);

    /// <summary>A method group that is converted to a delegate.</summary>
    internal static Expression DelegateOf(MethodInfo method, Type type, Expression target)
    {
        var create = typeof(MethodInfo).GetMethod("CreateDelegate", [typeof(Type), typeof(object)]);
        target = target is null ? Constant(null) : target.Type.IsValueType ? Convert(target, typeof(object)) : target;
        return Convert(Call(Constant(method, typeof(MethodInfo)), create, Constant(type, typeof(Type)), target), type);
    }

    /// <summary>An interpolated string.</summary>
    internal static Expression FormatOf(string format, Expression[] holes)
    {
        Expression[] values = holes.Length is > 0 and <= MostSeparateArguments
            ? holes
            : [NewArrayInit(typeof(object), holes)];
        Type[] types = [typeof(string), .. values.Select(value => values == holes ? typeof(object) : value.Type)];
        return Call(typeof(string).GetMethod("Format", types), [Constant(format), .. values]);
    }
}
