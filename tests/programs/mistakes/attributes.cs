using System.Diagnostics;
using System.Runtime.CompilerServices;

[AttributeUsage(AttributeTargets.Method)]
class MarkAttribute(int level = 0) : Attribute
{
    public string Note { get; set; }
    public int Level => level;
}

[Mark] // CS0592
class Marked
{
    [Mark(1, Note = "fine")]
    void Once() { }

    [Mark, Mark] // CS0579
    void Twice() { }

    [Mark(Level = 2)] // CS0617
    void ReadOnly() { }

    [Mark("text".Length)] // CS0182
    void Computed() { }

    [Marked] // CS0616
    void NotAnAttribute() { }

    [Conditional("TRACE")] // CS0578
    int Counted() => 0;

    void Line([CallerLineNumber] string line = "") { } // CS4017
    void Name([CallerMemberName] string name) { } // CS4022
}
