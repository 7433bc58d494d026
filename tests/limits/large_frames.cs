// stop: stack
// Each frame is far larger than the room that is kept beyond the stack's end.
static long Down(int n)
{
    Block block = default;
    block[n] = n;
    return Down(n + 1) + block[n / 2];
}

Console.WriteLine(Down(0));

[System.Runtime.CompilerServices.InlineArray(60000)]
struct Block
{
    long first;
}
