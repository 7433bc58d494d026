// Mistakes in patterns, switches, deconstructions and queries.
using System.Collections;

Console.WriteLine();

class Patterns
{
    static void Cases(int n, object o, string s, bool flag, byte small)
    {
        switch (n) { case 1: case 1: break; } // CS0152
        switch (n) { default: break; default: break; } // CS0152
        switch (n) { case > 0: break; case 5: break; } // CS8120
        switch (o) { case IEnumerable: break; case string: break; } // CS8120
        switch (o) { case var any: break; case null: break; } // CS8120
        switch (s) { case null: break; case { Length: > 1 }: break; case { Length: 3 }: break; } // CS8120
        switch (n) { case int when flag: break; case 5: break; }
        switch (n) { case "one": break; } // CS0029
        switch (n) { case 1: goto case 2; } // CS0159 CS8070
        switch (n) { case 1: goto default; } // CS0159 CS8070
        switch (n) { case n: break; } // CS9135
        switch (small) { case 300: break; } // CS0031
        _ = flag switch { true => 1, false => 2, _ => 3 }; // CS8510
        _ = (flag, n) switch { (true, _) => 1, (_, > 0) => 2, (false, 7) => 3, _ => 4 }; // CS8510
        _ = small switch { < 128 => 1, >= 128 => 2, _ => 3 }; // CS8510
    }

    static void Tests(int n, object o, string s, double d, int[] list, (int A, int B) pair)
    {
        _ = n is > 5 and < 3; // CS8518
        _ = s is int number; // CS8121
        _ = o is int? maybe; // CS8116
        _ = n is null; // CS0037
        _ = o is int left or long; // CS8780
        _ = s is > "a"; // CS8781
        _ = d is < double.NaN; // CS8782
        _ = s is { Size: 1 }; // CS0117
        _ = s is { 1 }; // CS8503
        _ = pair is (1, 2, 3); // CS8502
        _ = pair is (B: 1, A: 2); // CS8516
        _ = o is [1]; // CS8985 CS0021
        _ = list is [.., 1, ..]; // CS8980
        _ = list is { Length: -1 }; // CS8518
        _ = list is [] and [1]; // CS8518
        _ = n is default; // CS8505 CS9060
        _ = s is 1; // CS0029
        _ = o is not int x1 ? 0 : x1;
        _ = o is not (not int x2);
    }

    static void Deconstructions()
    {
        var (a, b) = (1, 2, 3); // CS8132
        var (c, d) = (1, null); // CS8130
        (int e, int f) = null; // CS8131
        (int g, string h) = (1, 2); // CS0029
        (1, int i) = (1, 2); // CS0131
        var (j, k, l) = KeyValuePair.Create(1, 2); // CS1501 CS8129 CS8130
    }

    static void Queries(int[] numbers, int taken)
    {
        _ = from x in numbers select x = 1; // CS1947
        _ = from taken in numbers select taken; // CS1931
        _ = from x in 5 select x; // CS1936
        _ = from x in numbers let y = null select x; // CS1932
        _ = numbers.Select(x => x.Misspelt); // CS1061
        _ = from x in numbers join y in numbers on y equals x select x; // CS1937 CS1938
    }
}
