class Sized(int size)
{
    public int Size => size;
    public Sized() { } // CS8862
}

class Unsized : Sized
{
    public Unsized() : this() { } // CS0516
}

class Needy(int value)
{
    public int Value => value;
}

class Forgetful : Needy { } // CS7036

partial class Renamed
{
    partial void Log(int defined);
    partial void Log(int implemented) => Console.WriteLine(implemented);

    void Call()
    {
        Log(defined: 1);
        Log(implemented: 1); // CS1739
    }
}
