// .NET accepts each of these, and the span covers memory that is not its own.
using System.Runtime.InteropServices;

var mixed = new Mixed();
var numbers = new int[2];
MemoryMarshal.CreateSpan(ref mixed.First, 3).Clear(); // CL0001
MemoryMarshal.CreateSpan(ref mixed.Second, 2).Clear(); // CL0001
MemoryMarshal.CreateSpan(ref numbers[0], args.Length).Clear(); // CL0001
MemoryMarshal.CreateReadOnlySpan(new Mixed().First, 2).ToArray(); // CL0001

struct Mixed
{
    public int First, Second;
    public string Name;
}
