abstract class Flow
{
    struct Point { public int X, Y; }
    struct Nothing { }

    protected abstract bool Maybe();
    protected abstract bool Try(out int value);
    protected abstract void Use(object value);

    void Conditions(Flow other)
    {
        if (Maybe() && Try(out var both)) Use(both);
        if (Maybe() || Try(out var either)) Use(either); // CS0165
        if (other?.Try(out var known) == true) Use(known);
        if (other?.Try(out var coalesced) ?? false) Use(coalesced);
        if (other?.Try(out var unknown) != false) Use(unknown); // CS0165
    }

    void Patterns(object value, int number)
    {
        if (number is int same && same > 0) return;
        Use(same);
        if (value is int some || Maybe()) Use(some); // CS0165
        if (value is not string text) return;
        Use(text);
    }

    void Fields()
    {
        Point point;
        point.X = 1;
        Use(point.X);
        Use(point.Y); // CS0170
        Nothing nothing;
        Use(nothing);
    }

    void Jumps()
    {
        int late;
        goto start;
    back:
        Use(late); // CS0165
        return;
    start:
        if (Maybe()) goto back;
        late = 1;
        goto back;
    }

    void Finally()
    {
        int value;
        while (true)
        {
            try { break; }
            finally { value = 1; }
        }

        Use(value);
    }

    void NestedFunctions()
    {
        int read, written, deferred, lazy;
        Read(); // CS0165
        Ping();
        Use(written);
        Action later = () => deferred = 1;
        later();
        Use(deferred); // CS0165
        Lazy();
        Use(lazy); // CS0165

        void Read() => Use(read);
        void Ping() { if (Maybe()) Pong(); else written = 1; }
        void Pong() => Ping();
        IEnumerable<int> Lazy() { lazy = 1; yield break; }
    }

    void Output(out int value)
    {
        if (Maybe()) return; // CS0177
        Use(value); // CS0269
        value = 1;
    }

    int Covered(bool flag)
    {
        switch (flag)
        {
            case true: return 1;
            case false: return 0;
        }
    }

    int Uncovered(int number) // CS0161
    {
        switch (number)
        {
            case 1: // CS0163
                Use(1);
            case 2:
                return 2;
        }
    }
}
