// Threads allocate, throw, lock, hash and finalize at once, while one of them keeps asking for collections.
const int Workers = 4, Rounds = 300;
var shared = new Node[16];
var gate = new object();
int caught = 0, broken = 0;
var threads = new Thread[Workers];
for (int i = 0; i < Workers; i++)
{
    int worker = i;
    threads[i] = new Thread(() => Work(worker));
    threads[i].Start();
}

Array.ForEach(threads, thread => thread.Join());
Console.WriteLine($"caught {caught}, broken {broken}");
Array.Clear(shared);
GC.Collect();
GC.WaitForPendingFinalizers();
Console.WriteLine($"finalized {Node.Finalized}");

void Work(int worker)
{
    for (int round = 0; round < Rounds; round++)
    {
        var node = new Node(round);
        Volatile.Write(ref shared[round % shared.Length], node);
        try
        {
            var other = Volatile.Read(ref shared[(round * 7 + worker) % shared.Length]) ?? node;
            lock (other)
            {
                throw new InvalidOperationException(other.IsWhole ? "whole" : "broken");
            }
        }
        catch (InvalidOperationException exception) when (exception.Message.ToUpperInvariant() is var said)
        {
            lock (gate)
            {
                caught++;
                broken += said == "WHOLE" ? 0 : 1;
            }
        }

        if (worker == 0 && round % 20 == 0)
        {
            GC.Collect(round % 3, GCCollectionMode.Forced, blocking: round % 40 == 0);
        }
    }
}

class Node
{
    public static int Finalized;
    readonly int number, hash;
    readonly string text;

    public Node(int number) => (this.number, text, hash) = (number, number.ToString(), GetHashCode());

    ~Node() => Finalized += IsWhole ? 1 : 0;

    public bool IsWhole => text == number.ToString() && hash == GetHashCode();
}
