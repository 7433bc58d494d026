using System.Diagnostics;
using Operation = System.Text.RegularExpressions.RegexProgram.Operation;
using Step = System.Text.RegularExpressions.RegexProgram.Step;

namespace System.Text.RegularExpressions;

/// <summary>
/// Runs a pattern by backtracking. One stack holds the open choices and the register values to restore.
/// </summary>
internal sealed class RegexRunner
{
    private const int Failed = -1;

    private readonly Regex regex;
    private readonly RegexProgram program;
    private readonly int[] registers;
    private Frame[] stack = new Frame[32];
    private int height;
    private CaptureRecord[] captures = new CaptureRecord[8];

    private string text;
    private int begin;
    private int end;
    private int origin;
    private int position;
    private long started;
    private int backtracks;

    public RegexRunner(Regex regex, RegexProgram program)
    {
        this.regex = regex;
        this.program = program;
        registers = new int[program.RegisterCount];
    }

    /// <summary>
    /// Finds the first match from <paramref name="start"/>, not trying there if <paramref name="skipsStart"/>.
    /// </summary>
    public Match Search(string input, int first, int last, int start, bool skipsStart)
    {
        (text, begin, end, origin) = (input, first, last, start);
        started = regex.HasTimeout ? Stopwatch.GetTimestamp() : 0;

        // A failed attempt undoes all its changes, so the registers need clearing only once.
        Array.Clear(registers);
        height = 0;
        int direction = program.IsBackward ? -1 : 1;
        for (start += skipsStart ? direction : 0; start >= begin && start <= end; start += direction)
        {
            position = start;
            if (CanStart() && Run())
            {
                int[] latest = registers.AsSpan(0, program.GroupCount).ToArray();
                CaptureRecord[] records = captures.AsSpan(0, registers[program.GroupCount] + 1).ToArray();
                return new Match(regex, text, begin, end, latest, records);
            }
        }

        return Match.Empty;
    }

    private static bool Accepts(RegexNode unit, char c) => unit.Set == null ? c == unit.Value : unit.Set.Contains(c);

    private bool CanStart()
    {
        RegexNode[] starters = program.Starters;
        for (int index = 0; starters != null && position < end && index < starters.Length; index++)
        {
            if (Accepts(starters[index], text[position]))
            {
                return true;
            }
        }

        return starters == null;
    }

    private bool Run()
    {
        Step[] steps = program.Steps;
        for (int next = 0; next != Failed;)
        {
            Step step = steps[next];
            if (step.Operation == Operation.Accept)
            {
                return true;
            }

            next = Execute(step, next);
            next = next == Failed ? Backtrack() : next;
        }

        return false;
    }

    // Returns the step to do next.
    private int Execute(Step step, int index)
    {
        int register = step.Register;
        switch (step.Operation)
        {
            case Operation.One:
                return Advance(step) ? index + 1 : Failed;
            case Operation.Run:
                return StartRun(step, index) ? index + 1 : Failed;
            case Operation.Anchor:
                return IsAt((char)step.Node.Value) ? index + 1 : Failed;
            case Operation.Reference:
                return Repeats(step) ? index + 1 : Failed;
            case Operation.Capture:
                return Capture(step.Node, registers[register]) ? index + 1 : Failed;
            case Operation.UnlessCaptured:
                return registers[step.Node.Value] == 0 ? step.Target : index + 1;
            case Operation.TestLoop:
                return TestLoop(step, index);
            case Operation.Jump:
                return step.Target;
            case Operation.Choose:
                Push(step.Target, position, 0);
                break;
            case Operation.Mark:
                Set(register, position);
                Set(register + 1, height + 1);
                break;
            case Operation.Commit:
                DropChoices(registers[register + 1]);
                break;
            case Operation.Rewind:
                position = registers[register];
                break;
            case Operation.EnterLoop or Operation.CountLoop:
                bool isEntry = step.Operation == Operation.EnterLoop;
                Set(register, isEntry ? -1 : position);
                Set(register + 1, isEntry ? 0 : registers[register + 1] + 1);
                break;
            default:
                return Failed;
        }

        return index + 1;
    }

    private int Backtrack()
    {
        if (regex.HasTimeout && ++backtracks % 1024 == 0 && Stopwatch.GetElapsedTime(started) > regex.MatchTimeout)
        {
            throw new RegexMatchTimeoutException(text, regex.ToString(), regex.MatchTimeout);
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
            if (frame.Spare == 0)
            {
                return frame.Step;
            }

            // A run gives back a character, or if it is lazy takes one more.
            Step run = program.Steps[frame.Step];
            position -= run.Node.IsLazy ? 0 : run.Direction;
            if (!run.Node.IsLazy || Advance(run))
            {
                LeaveRun(frame.Step, frame.Spare - 1);
                return frame.Step + 1;
            }
        }

        return Failed;
    }

    private bool Advance(Step step)
    {
        int at = step.Direction > 0 ? position : position - 1;
        bool matches = at >= begin && at < end && Accepts(step.Unit, text[at]);
        position += matches ? step.Direction : 0;
        return matches;
    }

    private bool StartRun(Step step, int index)
    {
        RegexNode repeat = step.Node;
        int count = 0;
        for (int most = repeat.IsLazy ? repeat.Min : repeat.Max; count < most && Advance(step);)
        {
            count++;
        }

        if (count < repeat.Min)
        {
            return false;
        }

        LeaveRun(index, (repeat.IsLazy ? repeat.Max : count) - repeat.Min);
        return true;
    }

    private void LeaveRun(int index, int spare)
    {
        if (spare > 0)
        {
            Push(index, position, spare);
        }
    }

    // The registers hold where the last round began, and how many there have been. A round that took nothing is the
    // last.
    private int TestLoop(Step step, int index)
    {
        int count = registers[step.Register + 1];
        if (count < step.Node.Min)
        {
            return index + 1;
        }

        if (count >= step.Node.Max || registers[step.Register] == position)
        {
            return step.Target;
        }

        Push(step.Node.IsLazy ? index + 1 : step.Target, position, 0);
        return step.Node.IsLazy ? step.Target : index + 1;
    }

    private bool IsAt(char anchor) => anchor switch
    {
        'A' => position == begin,
        'G' => position == origin,
        'z' => position == end,
        'Z' => position == end || (position == end - 1 && text[position] == '\n'),
        '^' => position == begin || text[position - 1] == '\n',
        '$' => position == end || text[position] == '\n',
        _ => (IsWordAt(position - 1) != IsWordAt(position)) == (anchor == 'b'),
    };

    private bool IsWordAt(int index) => index >= begin && index < end && CharClass.IsWord(text[index]);

    private bool Repeats(Step step)
    {
        int latest = registers[step.Node.Value];
        CaptureRecord earlier = captures[latest];
        int length = earlier.End - earlier.Start;
        int start = step.Direction > 0 ? position : position - length;
        position += step.Direction * length;
        return latest != 0 && start >= begin && start + length <= end
            && string.Compare(text, start, text, earlier.Start, length, step.Node.IgnoresCase) == 0;
    }

    private bool Capture(RegexNode group, int mark)
    {
        (int start, int stop) = mark <= position ? (mark, position) : (position, mark);
        if (group.Balanced >= 0)
        {
            int latest = registers[group.Balanced];
            if (latest == 0)
            {
                return false;
            }

            // The capture is then what lies between the two.
            CaptureRecord opening = captures[latest];
            Set(group.Balanced, opening.Previous);
            (int inner, int outer) = (Math.Max(start, opening.Start), Math.Min(stop, opening.End));
            (start, stop) = (Math.Min(inner, outer), Math.Max(inner, outer));
        }

        if (group.Value >= 0)
        {
            int record = registers[program.GroupCount] + 1;
            if (record == captures.Length)
            {
                Array.Resize(ref captures, 2 * record);
            }

            captures[record] = new CaptureRecord { Start = start, End = stop, Previous = registers[group.Value] };
            Set(program.GroupCount, record);
            Set(group.Value, record);
        }

        return true;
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

    private void Set(int register, int value)
    {
        Push(~register, registers[register], 0);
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

    /// <summary>A capture, and the group's one before it. Record zero stands for none.</summary>
    public struct CaptureRecord
    {
        public int Start;
        public int End;
        public int Previous;
    }

    // A step and the position to try it at, with the tries left if it is a run; or a register's complement and old
    // value.
    private struct Frame
    {
        public int Step;
        public int Value;
        public int Spare;
    }
}
