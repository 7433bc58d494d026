// Spreads whose sizes are known beforehand fill their collection in place, and spreads of unknown size grow it.

int[] array = [1, 2, 3];
List<int> list = [4, 5];
Show<int>([0, ..array, ..list, 6, ..array.AsSpan(1), ..new int[0]]);
Show<long>([..array, ..list]);
Show<object>([..array, ..new[] { "a", "b" }, ..(object[])new[] { "c" }]);
Show<char>([.."ab", 'c', ..new HashSet<char> { 'd' }]);
Show<int>([..array, ..list.Where(n => n > 4), 9]);
Show<int>([..new[,] { { 1, 2 }, { 3, 4 } }]);
Show<int>([Noted(1), ..Noted(array), Noted(2), ..Noted(list), Noted(3)]);
Show<int>([..array, await Task.FromResult(7), ..await Task.FromResult(list), await Later(8)]);

List<int> longer = [..list, ..array, 0];
longer.Add(-1);
Console.WriteLine(string.Join(" ", longer));
Console.WriteLine(Sum([..array, ..list, 100]));
IReadOnlyList<int> view = [..list, ..list];
Console.WriteLine(view.Count);

int[] copy = [..array];
copy[0] = 50;
Console.WriteLine(array[0]);
try
{
    Show<int>([..array, ..(int[])null]);
}
catch (NullReferenceException)
{
    Console.WriteLine("nothing to spread");
}

static void Show<T>(T[] items) => Console.WriteLine($"{items.Length}: {string.Join(" ", items)}");

static T Noted<T>(T value)
{
    Console.Write($"({(value is int ? value : "many")}) ");
    return value;
}

static async Task<int> Later(int value)
{
    await Task.Yield();
    return value;
}

static int Sum(ReadOnlySpan<int> items)
{
    int sum = 0;
    foreach (int item in items)
        sum += item;
    return sum;
}
