// A small language: a lexer, a parser to records, a compiler to bytecode, and a stack machine that runs it.
using System.Diagnostics;

enum Code : byte { Push, Load, Store, Add, Subtract, Multiply, Remainder, Less, Jump, JumpIfZero, Halt }

abstract record Node;
sealed record Number(int Value) : Node;
sealed record Name(string Text) : Node;
sealed record Operation(char Operator, Node Left, Node Right) : Node;
sealed record Assignment(string Target, Node Value) : Node;
sealed record Guarded(bool Repeats, Node Condition, List<Node> Body) : Node;

sealed class Parser(string source)
{
    readonly Queue<string> tokens = new(Tokens(source));

    static IEnumerable<string> Tokens(string source)
    {
        for (int i = 0; i < source.Length;)
        {
            int start = i++;
            if (char.IsWhiteSpace(source[start])) continue;
            while (char.IsLetterOrDigit(source[start]) && i < source.Length && char.IsLetterOrDigit(source[i])) i++;
            yield return source[start..i];
        }
    }

    public List<Node> Block()
    {
        var body = new List<Node>();
        while (tokens.TryDequeue(out string token) && token != "}")
        {
            if (token is "while" or "if")
            {
                Node condition = Expression(0);
                tokens.Dequeue();
                body.Add(new Guarded(token == "while", condition, Block()));
                continue;
            }
            tokens.Dequeue();
            body.Add(new Assignment(token, Expression(0)));
            tokens.Dequeue();
        }
        return body;
    }

    static int Binding(string token) => token switch { "<" => 1, "+" or "-" => 2, "*" or "%" => 3, _ => 0 };

    Node Expression(int least)
    {
        string token = tokens.Dequeue();
        Node left = token == "(" ? Expression(0) : int.TryParse(token, out int value) ? new Number(value) : new Name(token);
        if (token == "(") tokens.Dequeue();
        while (Binding(tokens.Peek()) is var binding && binding > least)
            left = new Operation(tokens.Dequeue()[0], left, Expression(binding));
        return left;
    }
}

sealed class Compiler
{
    public List<(Code Code, int Operand)> Output { get; } = [];
    readonly Dictionary<string, int> slots = [];

    int Slot(string name) => slots.TryGetValue(name, out int slot) ? slot : slots[name] = slots.Count;

    public void Emit(Node node)
    {
        switch (node)
        {
            case Number(var value): Output.Add((Code.Push, value)); break;
            case Name(var text): Output.Add((Code.Load, Slot(text))); break;
            case Assignment(var target, var value): Emit(value); Output.Add((Code.Store, Slot(target))); break;
            case Operation(var symbol, var left, var right):
                Emit(left);
                Emit(right);
                Output.Add((Code.Add + (byte)"+-*%<".IndexOf(symbol), 0));
                break;
            case Guarded(var repeats, var condition, var body):
                int start = Output.Count;
                Emit(condition);
                int exit = Output.Count;
                Output.Add(default);
                body.ForEach(Emit);
                if (repeats) Output.Add((Code.Jump, start));
                Output[exit] = (Code.JumpIfZero, Output.Count);
                break;
        }
    }
}

sealed class Machine((Code Code, int Operand)[] program)
{
    readonly long[] stack = new long[32], variables = new long[16];
    int top, next;

    void Push(long value) => stack[top++] = value;
    long Pop() => stack[--top];

    public long Run()
    {
        while (true)
        {
            var (code, operand) = program[next++];
            switch (code)
            {
                case Code.Push: Push(operand); break;
                case Code.Load: Push(variables[operand]); break;
                case Code.Store: variables[operand] = Pop(); break;
                case Code.Add: Push(Pop() + Pop()); break;
                case Code.Subtract: Push(-Pop() + Pop()); break;
                case Code.Multiply: Push(Pop() * Pop()); break;
                case Code.Remainder: long divisor = Pop(); Push(Pop() % divisor); break;
                case Code.Less: Push(Pop() > Pop() ? 1 : 0); break;
                case Code.Jump: next = operand; break;
                case Code.JumpIfZero: if (Pop() == 0) next = operand; break;
                default: return variables[0];
            }
        }
    }
}

static class Program
{
    static string Round()
    {
        long total = 0;
        for (int limit = 0; limit < 9000; limit++)
        {
            var compiler = new Compiler();
            new Parser($$"""
                count = 0; n = 2;
                while n < {{20 + limit % 30}} {
                    prime = 1; d = 2;
                    while d * d < n + 1 { if n % d < 1 { prime = 0; } d = d + 1; }
                    count = (count * 3 + prime * n) % 1000003; n = n + 1;
                }
                """).Block().ForEach(compiler.Emit);
            total += new Machine([.. compiler.Output, (Code.Halt, 0)]).Run();
        }
        return $"total={total}";
    }

    static void Main()
    {
        double best = double.MaxValue;
        for (int i = 1; i <= 6; i++)
        {
            var watch = Stopwatch.StartNew();
            string result = Round();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            Console.WriteLine($"round {i}: {result}");
        }
        Console.Error.WriteLine($"best_ms={best:F2}");
    }
}
