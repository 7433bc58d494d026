using System.Diagnostics;
using System.Runtime.CompilerServices;
using Operation = System.Text.RegularExpressions.RegexStep.Kind;

namespace System.Text.RegularExpressions;

/// <summary>Searches for a pattern, and keeps what it found until the next search.</summary>
internal sealed partial class RegexRunner(Regex regex, RegexProgram program) : Substitution.IMatch
{
    private const int Failed = -1;

    private readonly RegexStep[] steps = program.Steps;
    private readonly int[] registers = new int[program.RegisterCount];
    private CaptureRecord[] captures = new CaptureRecord[8];

    // Where the search began, which is what \G stands for.
    private int origin;
    private int position;
    private long started;
    private int failures;

    public int Start { get; private set; }

    public int End { get; private set; }

    /// <summary>Finds the first match from <paramref name="start"/>, or with <paramref name="skips"/> after.</summary>
    public bool Search(ReadOnlySpan<char> text, int start, bool skips)
    {
        origin = start;
        started = regex.HasTimeout ? Stopwatch.GetTimestamp() : 0;
        int direction = program.IsBackward ? -1 : 1;
        int last = program.IsAnchored ? 0 : text.Length;
        for (start += skips ? direction : 0; (uint)start <= (uint)last; start += direction)
        {
            start = program.Prefix?.Find(text, start) ?? start;
            if (start <= last && Attempt(text, start))
            {
                (Start, End) = program.IsBackward ? (position, start) : (start, position);
                return true;
            }

            start = start <= last && program.LeadingRun is { } run ? run.EndOfRun(text, start) : start;
        }

        return false;
    }

    /// <summary>Finds the match after the last one.</summary>
    public bool SearchOn(ReadOnlySpan<char> text) => Search(text, program.IsBackward ? Start : End, Start == End);

    /// <summary>What was found in the part of <paramref name="input"/> between two positions.</summary>
    public Match ToMatch(string input, int begin, int end)
    {
        int whole = registers[program.GroupCount] + 1;
        var records = new CaptureRecord[whole + 1];
        for (int index = 1; index <= whole; index++)
        {
            CaptureRecord record = index < whole ? captures[index] : new CaptureRecord { Start = Start, End = End };
            records[index] = record with { Start = begin + record.Start, End = begin + record.End };
        }

        int[] latest = registers.AsSpan(0, program.GroupCount).ToArray();
        latest[0] = whole;
        return new Match(regex, input, begin, end, latest, records);
    }

    /// <summary>The last capture of a group; empty if there is none.</summary>
    public ReadOnlySpan<char> Captured(ReadOnlySpan<char> text, int slot) =>
        slot == 0 ? text[Start..End] : text[captures[registers[slot]].Start..captures[registers[slot]].End];

    private bool Attempt(ReadOnlySpan<char> text, int start)
    {
        for (int slot = 1; slot <= program.GroupCount; slot++)
        {
            registers[slot] = 0;
        }

        (position, height) = (start, 0);
        for (int next = 0; next != Failed;)
        {
            RegexStep step = steps[next];
            if (step.Operation == Operation.Accept)
            {
                return true;
            }

            next = Execute(text, step, next);
            next = next == Failed ? Backtrack(text) : next;
        }

        return false;
    }

    // Returns the step to do next.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int Execute(ReadOnlySpan<char> text, RegexStep step, int index)
    {
        switch (step.Operation)
        {
            case Operation.One:
                return Advance(text, step) ? index + 1 : Failed;
            case Operation.Text:
                bool isNext = text.Slice(position).StartsWith(step.Text.AsSpan());
                position += step.Text.Length;
                return isNext ? index + 1 : Failed;
            case Operation.Run:
                return TakeMost(text, step, index);
            case Operation.Anchor:
                return IsAt(text, (char)step.Node.Value) ? index + 1 : Failed;
            case Operation.Choose:
                return Choose(text, index + 1, step.Target);
            case Operation.Jump:
                return step.Target;
            case Operation.Open:
                Set(step.Register, position);
                return index + 1;
            case Operation.Capture:
                return Capture(step.Node, registers[step.Register]) ? index + 1 : Failed;
            default:
                return ExecuteRare(text, step, index);
        }
    }

    private int ExecuteRare(ReadOnlySpan<char> text, RegexStep step, int index)
    {
        int register = step.Register;
        switch (step.Operation)
        {
            case Operation.LazyRun:
                return TakeFewest(text, step, index);
            case Operation.Reference:
                return Repeats(text, step) ? index + 1 : Failed;
            case Operation.UnlessCaptured:
                return registers[step.Node.Value] == 0 ? step.Target : index + 1;
            case Operation.TestLoop:
                return TestLoop(text, step, index);
            case Operation.Mark:
                Set(register, position);
                Set(register + 1, 0);
                registers[register + 1] = height;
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

    // The registers hold where the last round began, and how many there have been. An empty round is the last.
    private int TestLoop(ReadOnlySpan<char> text, RegexStep step, int index)
    {
        int count = registers[step.Register + 1];
        return count < step.Node.Min ? index + 1
            : count >= step.Node.Max || registers[step.Register] == position ? step.Target
            : step.Node.IsLazy ? Choose(text, step.Target, index + 1)
            : Choose(text, index + 1, step.Target);
    }

    private bool IsAt(ReadOnlySpan<char> text, char anchor) => anchor switch
    {
        'A' => position == 0,
        'G' => position == origin,
        'z' => position == text.Length,
        'Z' => position == text.Length || (position == text.Length - 1 && text[position] == '\n'),
        '^' => position == 0 || text[position - 1] == '\n',
        '$' => position == text.Length || text[position] == '\n',
        _ => (IsWordAt(text, position - 1) != IsWordAt(text, position)) == (anchor == 'b'),
    };

    private static bool IsWordAt(ReadOnlySpan<char> text, int index) =>
        (uint)index < (uint)text.Length && CharClass.IsWord(text[index]);

    private bool Repeats(ReadOnlySpan<char> text, RegexStep step)
    {
        ReadOnlySpan<char> earlier = step.Node.Value == 0 ? default : Captured(text, step.Node.Value);
        int start = step.Direction > 0 ? position : position - earlier.Length;
        position += step.Direction * earlier.Length;
        return registers[step.Node.Value] != 0 && start >= 0 && text.Slice(start).StartsWith(
            earlier, step.Node.IgnoresCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal);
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

    /// <summary>A capture, and the group's one before it. Record zero stands for none.</summary>
    public struct CaptureRecord
    {
        public int Start;
        public int End;
        public int Previous;
    }
}
