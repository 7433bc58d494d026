// A serialiser that finds fields by reflection and reaches them in three ways round-trips nested generic objects.
using System.Collections;
using System.Globalization;
using System.Linq.Expressions;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

var original = new Tree<Pair<string, int?>>(new("root", 1),
    [new(new("left", null), []), new(new("right", 3), [new(new(null, 4), null)])]) { Weights =
        [0.5, 2], Day = DayOfWeek.Friday };

foreach (var serialiser in new Serialiser[] { new(field => field.GetValue), new(Emitted), new(Compiled) })
{
    string text = string.Join(" ", serialiser.Write(original, original.GetType()));
    object copy = Serialiser.Read(new Queue<string>(text.Split(' ')), original.GetType());
    Console.WriteLine($"{text} {text == string.Join(" ", serialiser.Write(copy, copy.GetType()))}");
}

static Func<object, object> Emitted(FieldInfo field)
{
    var method = new DynamicMethod(field.Name, typeof(object), [typeof(object)], field.DeclaringType);
    var il = method.GetILGenerator();
    il.Emit(OpCodes.Ldarg_0);
    il.Emit(OpCodes.Unbox_Any, field.DeclaringType);
    il.Emit(OpCodes.Ldfld, field);
    il.Emit(OpCodes.Box, field.FieldType);
    il.Emit(OpCodes.Ret);
    return method.CreateDelegate<Func<object, object>>();
}

static Func<object, object> Compiled(FieldInfo field)
{
    var owner = Expression.Parameter(typeof(object));
    var value = Expression.Field(Expression.Convert(owner, field.DeclaringType), field);
    return Expression.Lambda<Func<object, object>>(Expression.Convert(value, typeof(object)), owner).Compile();
}

record struct Pair<TKey, TValue>(TKey Key, TValue Value);

class Tree<T>(T value, List<Tree<T>> children)
{
    readonly T value = value;
    readonly List<Tree<T>> children = children;
    public double[] Weights { get; init; }
    public DayOfWeek Day { get; init; }
}

class Serialiser(Func<FieldInfo, Func<object, object>> makeGetter)
{
    readonly Dictionary<FieldInfo, Func<object, object>> getters = [];

    public IEnumerable<string> Write(object value, Type type) => value switch
    {
        null => ["null"],
        IConvertible scalar => [scalar.ToString(CultureInfo.InvariantCulture)],
        IList list => ["[", .. list.Cast<object>().SelectMany(item => Write(item, ElementOf(type))), "]"],
        _ => ["{", .. FieldsOf(type).SelectMany(field => Write(GetterOf(field)(value), field.FieldType))],
    };

    public static object Read(Queue<string> tokens, Type type)
    {
        switch (tokens.Dequeue())
        {
            case "null":
                return null;
            case "[":
                var list = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(ElementOf(type)));
                while (tokens.Peek() != "]") list.Add(Read(tokens, ElementOf(type)));
                tokens.Dequeue();
                return type.IsArray ? list.GetType().GetMethod("ToArray").Invoke(list, null) : list;
            case "{":
                object made = RuntimeHelpers.GetUninitializedObject(type);
                foreach (var field in FieldsOf(type)) field.SetValue(made, Read(tokens, field.FieldType));
                return made;
            case var text:
                return type.IsEnum
                    ? Enum.Parse(type, text)
                    : Convert.ChangeType(text, Nullable.GetUnderlyingType(type) ?? type);
        }
    }

    static Type ElementOf(Type list) => list.GetElementType() ?? list.GenericTypeArguments[0];

    static IEnumerable<FieldInfo> FieldsOf(Type type) =>
        type.GetFields(
            BindingFlags.Instance | BindingFlags.NonPublic).OrderBy(field => field.Name, StringComparer.Ordinal);

    Func<object, object> GetterOf(FieldInfo field) =>
        getters.TryGetValue(field, out var known) ? known : getters[field] = makeGetter(field);
}
