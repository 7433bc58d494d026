// Mistakes in declarations, jumps, resources, handlers and loops.
Console.WriteLine();

class Statements
{
    static void Locals()
    {
        var a; // CS0818
        var b = 1, c = 2; // CS0819
        var d = null; // CS0815
        var e = { 1 }; // CS0820
        var f = Locals(); // CS0815
        Math g; // CS0723
        ref int h; // CS8174
        ref int i = b; // CS8172
        int j = ref b; // CS8171
        const int k = k + 1; // CS0110
        const var l = 1; // CS0822
        const object m = "text"; // CS0134
        const int n = b; // CS0133
        const DateTime o = default; // CS0283
        scoped int p = 0; // CS9048
        int b = 3; // CS0128
        { int later = 0; } // CS0136
        int later = 1;
        early = 1; // CS0841
        int early;
    }

    static void Jumps(int x)
    {
        if (x == 0) break; // CS0139
        if (x == 1) continue; // CS0139
        if (x == 2) goto nowhere; // CS0159
        if (x == 3) goto case 1; // CS0153
        twice: ;
        twice: ; // CS0140
        { twice: ; } // CS0158
        while (x > 0) { try { } finally { break; } } // CS0157
        try { } finally { if (x > 0) return; } // CS0157
        try { } finally { while (true) { break; } }
        Action lambda = () => { goto twice; }; // CS0159
        if (x == 4) throw; // CS0156
        try { } catch { try { } finally { throw; } } // CS0724
    }

    static void Usings(bool skip)
    {
        if (skip) goto after; // CS8648
        before:
        using var first = new Resource();
        after:
        if (skip) goto before; // CS8649
        using (1) { } // CS1674
        using (Resource missing) { } // CS0210
        using (var fixedOne = new Resource()) { fixedOne = null; } // CS1656
        switch (skip) { case true: using var inner = new Resource(); break; } // CS8647
        lock (1) { } // CS0185
    }

    static void Catches()
    {
        try { } catch (string) { } // CS0155
        try { } catch (Exception) { } catch (ArgumentException) { } // CS0160
        try { } catch { } catch (Exception) { } // CS1017
        try { } catch (Exception) when (true) { } catch (ArgumentException) { }
    }

    static IEnumerable<int> Yields()
    {
        try { yield return 1; } catch { } // CS1626
        try { } catch { yield return 2; } // CS1631
        try { } finally { yield break; } // CS1625
        yield return "three"; // CS0029
    }

    static void Loops(int[] numbers, ReadOnlySpan<int> view, IAsyncEnumerable<int> stream, IBoth both)
    {
        foreach (var x in 5) { } // CS1579
        foreach (var x in null) { } // CS0186
        foreach (var x in Catches) { } // CS0446
        foreach (var x in stream) { } // CS8414
        foreach (var x in both) { } // CS1640
        foreach (string x in numbers) { } // CS0030
        foreach (var x in numbers) { x = 1; } // CS1656
        foreach (ref var x in numbers) { } // CS1510
        foreach (ref var x in view) { } // CS8331
        foreach (var (a, b) in new[] { (1, 2) }) { a = b; } // CS1656
    }
}

class Resource : IDisposable
{
    public void Dispose() { }
}

interface IBoth : IEnumerable<int>, IEnumerable<string> { }
