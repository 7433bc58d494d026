using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace System.Text.RegularExpressions;

// Backtracking. One stack holds the open choices, and the register values to restore on the way back to them.
internal sealed partial class RegexRunner
{
    private const int FailuresPerClockReading = 1024;

    private Frame[] stack = new Frame[16];
    private int height;

    private int Choose(ReadOnlySpan<char> text, int preferred, int other)
    {
        if (!steps[preferred].CanStartAt(text, position))
        {
            return other;
        }

        if (steps[other].CanStartAt(text, position))
        {
            Push(other, position, 0);
        }

        return preferred;
    }

    private int Backtrack(ReadOnlySpan<char> text)
    {
        if (regex.HasTimeout && ++failures % FailuresPerClockReading == 0
            && Stopwatch.GetElapsedTime(started) > regex.MatchTimeout)
        {
            throw new RegexMatchTimeoutException(text.ToString(), regex.ToString(), regex.MatchTimeout);
        }

        while (height > 0)
        {
            Frame frame = stack[--height];
            if (frame.Step < 0)
            {
                registers[~frame.Step] = frame.Value;
                continue;
            }

            position = frame.Value;
            int next = frame.Spare == 0 ? frame.Step : Reconsider(text, frame.Step, frame.Spare);
            if (next != Failed)
            {
                return next;
            }
        }

        return Failed;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Advance(ReadOnlySpan<char> text, RegexStep step)
    {
        int at = position + (step.Direction >> 1);
        position += step.Direction;
        return (uint)at < (uint)text.Length && step.Accepts(text[at]);
    }

    private int TakeMost(ReadOnlySpan<char> text, RegexStep run, int index)
    {
        int start = position;
        int count = 0;
        if (run.Direction > 0)
        {
            count = run.EndOfRun(text.Slice(0, start + Math.Min(run.Node.Max, text.Length - start)), start) - start;
        }

        while (run.Direction < 0 && count < run.Node.Max && Advance(text, run))
        {
            count++;
        }

        position = start + run.Direction * count;
        return count < run.Node.Min ? Failed : LeaveRun(index, run.IsPossessive ? 0 : count - run.Node.Min);
    }

    private int TakeFewest(ReadOnlySpan<char> text, RegexStep run, int index)
    {
        for (int count = 0; count < run.Node.Min; count++)
        {
            if (!Advance(text, run))
            {
                return Failed;
            }
        }

        return LeaveRun(index, run.Node.Max - run.Node.Min);
    }

    /// <summary>Has a run give characters back, or if it is lazy take more, until the next step has a chance.</summary>
    private int Reconsider(ReadOnlySpan<char> text, int index, int spare)
    {
        RegexStep run = steps[index], next = steps[index + 1];
        if (run.Direction > 0 && !run.Node.IsLazy)
        {
            int least = position - spare;
            spare = next.Openers.FindLast(text.Slice(least), spare);
            position = least + spare;
            return spare < 0 ? Failed : LeaveRun(index, spare);
        }

        while (spare-- > 0)
        {
            if (!run.Node.IsLazy)
            {
                position++;
            }
            else if (!Advance(text, run))
            {
                break;
            }

            if (next.CanStartAt(text, position))
            {
                return LeaveRun(index, spare);
            }
        }

        return Failed;
    }

    private int LeaveRun(int index, int spare)
    {
        if (spare > 0)
        {
            Push(index, position, spare);
        }

        return index + 1;
    }

    private void DropChoices(int kept)
    {
        for (int index = kept; index < height; index++)
        {
            if (stack[index].Step < 0)
            {
                stack[kept++] = stack[index];
            }
        }

        height = kept;
    }

    // With no choice to go back to, the old value is never needed.
    private void Set(int register, int value)
    {
        if (height > 0)
        {
            Push(~register, registers[register], 0);
        }

        registers[register] = value;
    }

    private void Push(int step, int value, int spare)
    {
        if (height == stack.Length)
        {
            Array.Resize(ref stack, 2 * height);
        }

        stack[height++] = new Frame { Step = step, Value = value, Spare = spare };
    }

    // A step and its position, with the tries left if it is a run; or a register's complement and its old value.
    private struct Frame
    {
        public int Step;
        public int Value;
        public int Spare;
    }
}
