class Bodies
{
    void Names<T>()
    {
        int T = 0; // CS0412
        void Inner<U>(int U) { } // CS0412
    }

    void Queries<T>(int[] numbers) => _ = from T in numbers select 1; // CS1948
    async Task Waits(Task<int>[] tasks) => _ = from task in tasks select await task; // CS1995
    void Sorts(Bodies[] all) => all.OrderBy(body => body.ToString); // CS0411
    void Unboxes(object boxed) => ((int)boxed)++; // CS0445
    void Types() => _ = typeof(string?); // CS8639
    void Subscribes(Action<int> handlers) => handlers += number => { misspelt = number; }; // CS0103
    void Marks() => _ = (Action)([Flags] () => { }); // CS0592
    int Spins(bool flag) { while (flag || true) { } } // CS0161

    void Delegates()
    {
        new Action(Delegates); // CS0201
        lock (Delegates) { } // CS0185
        while (true)
        {
            Action leave = () => { break; }; // CS1632
        }
    }

    void Walks(Shy shy)
    {
        foreach (int item in shy) { } // CS1579
    }
}

class Shy
{
    internal IEnumerator<int> GetEnumerator() => null;
}
