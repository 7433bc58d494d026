// Each row is a type, with a mark for each of the types that can be assigned to it.
using System.Collections;

Type[] types =
[
    typeof(object), typeof(string), typeof(int), typeof(int?), typeof(void), typeof(Span<int>), typeof(DayOfWeek),
    typeof(Enum), typeof(ValueType), typeof(Array), typeof(int[]), typeof(string[]), typeof(IList), typeof(IEnumerable),
    typeof(IComparable), typeof(IList<int>), typeof(IList<>), typeof(List<>), typeof(List<int>), typeof(Delegate),
    typeof(Func<string>), typeof(Func<object>), typeof(ICloneable), typeof(Exception), typeof(IOException),
    typeof(int).MakeByRefType(), typeof(List<>).GetGenericArguments()[0], typeof(IDisposable), typeof(IEnumerator<int>),
];
foreach (Type target in types)
    Console.WriteLine($"{string.Concat(types.Select(type => target.IsAssignableFrom(type) ? '#' : '.'))} {target}");
