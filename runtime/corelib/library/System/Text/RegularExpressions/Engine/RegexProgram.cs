using System.Collections.Generic;
using Kind = System.Text.RegularExpressions.RegexNode.NodeKind;

namespace System.Text.RegularExpressions;

/// <summary>
/// A pattern as steps for <see cref="RegexRunner"/>. All of a match's state but its position is in registers: first
/// each
/// group's latest capture, then the number of captures, then two for each step that asks for them.
/// </summary>
internal sealed class RegexProgram
{
    private readonly List<Step> steps = new List<Step>();

    public readonly Step[] Steps;
    public readonly int GroupCount;
    public readonly bool IsBackward;

    /// <summary>
    /// Nodes of one character, of which one matches the first of every match; null if that is not known.
    /// </summary>
    public readonly RegexNode[] Starters;

    public RegexProgram(RegexNode pattern, int groupCount, bool isBackward)
    {
        GroupCount = groupCount;
        RegisterCount = groupCount + 1;
        IsBackward = isBackward;
        Emit(pattern, isBackward ? -1 : 1);
        Add(Operation.Accept, pattern, 0);
        Steps = steps.ToArray();
        var starters = new List<RegexNode>();
        Starters = !isBackward && FindStarters(pattern, starters) == true ? starters.ToArray() : null;
    }

    public enum Operation
    {
        One,
        Run,
        Anchor,
        Reference,

        /// <summary>Goes on, and to the target if that fails.</summary>
        Choose,
        Jump,
        Fail,

        /// <summary>Remembers the position and the choices that are open.</summary>
        Mark,
        Capture,

        /// <summary>Gives up the choices since the mark.</summary>
        Commit,
        Rewind,
        UnlessCaptured,
        EnterLoop,
        TestLoop,
        CountLoop,
        Accept,
    }

    public int RegisterCount { get; private set; }

    // True if the node always takes a character, false if it may take none, and null if its first is not known.
    private static bool? FindStarters(RegexNode node, List<RegexNode> starters)
    {
        bool? takes = node.Kind == Kind.Alternatives;
        switch (node.Kind)
        {
            case Kind.Char or Kind.Set:
                starters.Add(node);
                return true;
            case Kind.Anchor or Kind.Ahead or Kind.Behind:
                return false;
            case Kind.Repeat:
                takes = FindStarters(node.Children[0], starters);
                return takes == true ? node.Min > 0 : takes;
            case Kind.Sequence or Kind.Capture or Kind.Atomic:
                for (int index = 0; takes == false && index < node.Children.Count; index++)
                {
                    takes = FindStarters(node.Children[index], starters);
                }

                return takes;
            case Kind.Alternatives:
                for (int index = 0; takes != null && index < node.Children.Count; index++)
                {
                    takes = FindStarters(node.Children[index], starters) is bool next ? takes == true && next : null;
                }

                return takes;
            default:
                return null;
        }
    }

    private void Emit(RegexNode node, int direction)
    {
        List<RegexNode> children = node.Children;
        switch (node.Kind)
        {
            case Kind.Sequence:
                for (int index = 0; index < children.Count; index++)
                {
                    Emit(children[direction > 0 ? index : children.Count - 1 - index], direction);
                }

                break;
            case Kind.Alternatives:
                EmitAlternatives(children, direction);
                break;
            case Kind.Repeat:
                EmitRepeat(node, direction);
                break;
            case Kind.Capture or Kind.Atomic or Kind.Ahead or Kind.Behind:
                int mark = AddWithRegisters(Operation.Mark, node).Register;
                Emit(children[0], node.Kind == Kind.Ahead ? 1 : node.Kind == Kind.Behind ? -1 : direction);
                Add(node.Kind == Kind.Capture ? Operation.Capture : Operation.Commit, node, direction).Register = mark;
                if (node.Kind == Kind.Ahead || node.Kind == Kind.Behind)
                {
                    Add(Operation.Rewind, node, direction).Register = mark;
                }

                break;
            case Kind.IfMatches or Kind.IfCaptured:
                EmitConditional(node, direction);
                break;
            default:
                Add(node.Kind switch
                {
                    Kind.Anchor => Operation.Anchor,
                    Kind.Reference => Operation.Reference,
                    Kind.Never => Operation.Fail,
                    _ => Operation.One,
                }, node, direction);
                break;
        }
    }

    private void EmitAlternatives(List<RegexNode> alternatives, int direction)
    {
        var exits = new List<Step>();
        for (int index = 0; index < alternatives.Count - 1; index++)
        {
            Step choice = Add(Operation.Choose, null, direction);
            Emit(alternatives[index], direction);
            exits.Add(Add(Operation.Jump, null, direction));
            choice.Target = steps.Count;
        }

        Emit(alternatives[alternatives.Count - 1], direction);
        foreach (Step exit in exits)
        {
            exit.Target = steps.Count;
        }
    }

    private void EmitRepeat(RegexNode node, int direction)
    {
        if (node.Children[0].Kind == Kind.Char || node.Children[0].Kind == Kind.Set)
        {
            Add(Operation.Run, node, direction).Unit = node.Children[0];
            return;
        }

        int counter = AddWithRegisters(Operation.EnterLoop, node).Register;
        int start = steps.Count;
        Step test = Add(Operation.TestLoop, node, direction);
        test.Register = Add(Operation.CountLoop, node, direction).Register = counter;
        Emit(node.Children[0], direction);
        Add(Operation.Jump, node, direction).Target = start;
        test.Target = steps.Count;
    }

    private void EmitConditional(RegexNode node, int direction)
    {
        int mark = node.Kind == Kind.IfMatches ? AddWithRegisters(Operation.Mark, node).Register : 0;
        Step test = Add(node.Kind == Kind.IfMatches ? Operation.Choose : Operation.UnlessCaptured, node, direction);
        if (node.Kind == Kind.IfMatches)
        {
            Emit(node.Children[0], direction);
            Add(Operation.Commit, node, direction).Register = mark;
        }

        Emit(node.Children[node.Children.Count - 2], direction);
        Step exit = Add(Operation.Jump, node, direction);
        test.Target = steps.Count;
        Emit(node.Children[node.Children.Count - 1], direction);
        exit.Target = steps.Count;
    }

    private Step AddWithRegisters(Operation operation, RegexNode node)
    {
        Step step = Add(operation, node, 0);
        step.Register = RegisterCount;
        RegisterCount += 2;
        return step;
    }

    private Step Add(Operation operation, RegexNode node, int direction)
    {
        var step = new Step { Operation = operation, Node = node, Unit = node, Direction = direction };
        steps.Add(step);
        return step;
    }

    public sealed class Step
    {
        public Operation Operation;
        public RegexNode Node;

        /// <summary>The character or set that is matched once, or repeated.</summary>
        public RegexNode Unit;

        public int Direction;
        public int Register;
        public int Target;
    }
}
