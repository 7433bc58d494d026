class Idle<T>
{
    int never; // CS0169
    int onlySet; // CS0414
    int onlyRead; // CS0649
    int byReference;
#pragma warning disable CS0169
    int excused;
#pragma warning restore CS0169
    int unexcused; // CS0169

    public event Action Changed; // CS0067

    public int Run()
    {
        int unused; // CS0168
        int unread = 1; // CS0219
        int computed = Run();
        onlySet = 1;
        int.TryParse("1", out byReference);
        return onlyRead;
        Run(); // CS0162

        void Uncalled() { } // CS8321
    }

    public void Shadow<T>() { } // CS0693
    public virtual void Step() { }
}

class Heir : Idle<int> // CS0659
{
    public void Run() { } // CS0108
    public void Step() { } // CS0114
    public new void Fresh() { } // CS0109
    public override bool Equals(object other) => true;
}
