using System.Linq.Expressions;
using System.Reflection.Emit;

// Each row uses one field by an accessor, by reflection, by emitted IL and by an expression tree.
public static class Script
{
    [UnsafeAccessor(UnsafeAccessorKind.Field)] static extern ref int secret(Own own);
    [UnsafeAccessor(UnsafeAccessorKind.Field)] static extern ref int secret(Vault vault);
    [UnsafeAccessor(UnsafeAccessorKind.Field)] static extern ref int Fixed(Vault vault);
    [UnsafeAccessor(UnsafeAccessorKind.Field)] static extern ref int version(List<int> list);

    static object Run(object _) => string.Join("\n",
        "own: " + Increment(new Own(), "secret", it => ref secret(it)),
        "host's: " + Increment(new Vault(), "secret", it => ref secret(it)),
        "host's read-only: " + Increment(new Vault(), "Fixed", it => ref Fixed(it)),
        "library's: " + Increment(new List<int>(), "version", it => ref version(it)));

    /// <summary>Each way writes back what it read, and yields that.</summary>
    static string Increment<T>(T owner, string name, Accessor<T> accessor)
    {
        var field = typeof(T).GetField(name, (BindingFlags)60);
        Func<object>[] ways = [() => accessor(owner) += 0, Reflect, Emit, Compile];
        return string.Join(" ", ways.Select(Try));

        object Reflect()
        {
            field.SetValue(owner, field.GetValue(owner));
            return field.GetValue(owner);
        }

        object Emit()
        {
            var method = new DynamicMethod("Copy", typeof(int), [typeof(T)], typeof(T), skipVisibility: true);
            var il = method.GetILGenerator();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldflda, field);
            Array.ForEach(
                [OpCodes.Dup, OpCodes.Dup, OpCodes.Ldind_I4, OpCodes.Stind_I4, OpCodes.Ldind_I4, OpCodes.Ret], il.Emit);
            return method.CreateDelegate<Func<T, int>>()(owner);
        }

        object Compile()
        {
            var place = Expression.Field(Expression.Constant(owner), name);
            return Expression.Lambda<Func<int>>(Expression.Assign(place, place)).Compile()();
        }
    }

    static string Try(Func<object> way)
    {
        try { return way().ToString(); }
        catch (Exception) { return "no"; }
    }

    delegate ref int Accessor<T>(T owner);
}

class Own
{
    int secret = 1;
}
