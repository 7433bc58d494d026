// Tuple objects of more than seven items.
using System.Collections;
using System.Runtime.CompilerServices;

var eight = Tuple.Create(1, "b", 3.5, 'd', 5L, (string)null, 7, 8);
var larger = Tuple.Create(1, "b", 3.5, 'd', 5L, (string)null, 7, 9);
Console.WriteLine($"{eight} {eight.Item7} {eight.Rest} {((ITuple)eight).Length} {((ITuple)eight)[7]}");
IComparable comparable = eight;
Console.WriteLine($"{eight.Equals(larger)} {comparable.CompareTo(larger)} {comparable.CompareTo(null)}");
Console.WriteLine(new HashSet<object> { eight, larger, eight.ToValueTuple().ToTuple() }.Count);
Console.WriteLine(StructuralComparisons.StructuralEqualityComparer.Equals(eight, eight.ToValueTuple().ToTuple()));
Console.WriteLine(ValueTuple.Create(1, 2, 3, 4, 5, 6, 7, 8) == (1, 2, 3, 4, 5, 6, 7, 8));

var ten = (1, 2, 3, 4, 5, 6, 7, 8, 9, "ten").ToTuple();
var (first, _, _, _, _, _, _, _, ninth, last) = ten;
Console.WriteLine($"{ten} {first} {ninth} {last} {ten.ToValueTuple().Item10}");
try
{
    _ = new Tuple<int, int, int, int, int, int, int, (int, int)>(1, 2, 3, 4, 5, 6, 7, (8, 9));
}
catch (ArgumentException error)
{
    Console.WriteLine(error.Message);
}
