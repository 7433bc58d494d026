using System.Collections.Generic;
using Kind = System.Text.RegularExpressions.RegexNode.NodeKind;
using Operation = System.Text.RegularExpressions.RegexStep.Kind;

namespace System.Text.RegularExpressions;

/// <summary>
/// A pattern as steps for <see cref="RegexRunner"/>. All of a match's state but its position is in registers: first
/// each group's latest capture, then the number of captures, then two for each step that asks for them.
/// </summary>
internal sealed class RegexProgram
{
    public readonly RegexStep[] Steps;
    public readonly int GroupCount;
    public readonly bool IsBackward;
    public readonly RegexPrefix Prefix;

    /// <summary>Whether a match can start only at the start of the text.</summary>
    public readonly bool IsAnchored;

    /// <summary>
    /// A run with no bound that starts every match, if there is one. An attempt that fails has tried what follows the
    /// run at each place inside it, so no match starts there either.
    /// </summary>
    public readonly RegexStep LeadingRun;

    private readonly List<RegexStep> steps = [];
    private bool hasReferences;

    public RegexProgram(RegexNode pattern, int groupCount, bool isBackward)
    {
        GroupCount = groupCount;
        RegisterCount = groupCount + 1;
        IsBackward = isBackward;
        Emit(pattern, isBackward ? -1 : 1);
        Add(Operation.Accept, pattern, 0);
        Steps = steps.ToArray();
        RegexOpeners.Find(Steps);

        RegexStep first = steps.Find(static step => step.Operation != Operation.Open);
        IsAnchored = !isBackward && first.Operation == Operation.Anchor && first.Node.Value == 'A';
        bool leads = !isBackward && !hasReferences && first.Operation == Operation.Run;
        LeadingRun = leads && first.Node.Max == int.MaxValue ? first : null;
        Prefix = isBackward || IsAnchored ? null : new RegexPrefix(pattern);
    }

    public int RegisterCount { get; private set; }

    private void Emit(RegexNode node, int direction)
    {
        switch (node.Kind)
        {
            case Kind.Sequence:
                EmitSequence(node.Children, direction);
                break;
            case Kind.Alternatives:
                EmitAlternatives(node.Children, direction);
                break;
            case Kind.Repeat:
                EmitRepeat(node, direction);
                break;
            case Kind.Capture or Kind.Atomic or Kind.Ahead or Kind.Behind:
                EmitGroup(node, direction);
                break;
            case Kind.IfMatches or Kind.IfCaptured:
                EmitConditional(node, direction);
                break;
            case Kind.Char or Kind.Set:
                AddUnit(Operation.One, node, node, direction);
                break;
            case Kind.Reference:
                hasReferences = true;
                Add(Operation.Reference, node, direction);
                break;
            default:
                Add(node.Kind == Kind.Anchor ? Operation.Anchor : Operation.Fail, node, direction);
                break;
        }
    }

    private void EmitSequence(List<RegexNode> parts, int direction)
    {
        for (int index = 0; index < parts.Count; index++)
        {
            TextBuffer text = default;
            while (direction > 0 && index + 1 < parts.Count && parts[index + 1].Kind == Kind.Char
                && parts[index].Kind == Kind.Char)
            {
                text.Append((char)parts[index++].Value);
            }

            if (text.Length == 0)
            {
                Emit(parts[direction > 0 ? index : parts.Count - 1 - index], direction);
            }
            else
            {
                text.Append((char)parts[index].Value);
                Add(Operation.Text, null, direction).Text = text.ToString();
            }
        }
    }

    private void EmitGroup(RegexNode node, int direction)
    {
        bool captures = node.Kind == Kind.Capture;
        hasReferences |= node.Balanced >= 0;
        int mark = AddWithRegisters(captures ? Operation.Open : Operation.Mark, node).Register;
        Emit(node.Children[0], node.Kind == Kind.Ahead ? 1 : node.Kind == Kind.Behind ? -1 : direction);
        Add(captures ? Operation.Capture : Operation.Commit, node, direction).Register = mark;
        if (node.Kind is Kind.Ahead or Kind.Behind)
        {
            Add(Operation.Rewind, node, direction).Register = mark;
        }
    }

    private void EmitAlternatives(List<RegexNode> alternatives, int direction)
    {
        var exits = new List<RegexStep>();
        for (int index = 0; index < alternatives.Count - 1; index++)
        {
            RegexStep choice = Add(Operation.Choose, null, direction);
            Emit(alternatives[index], direction);
            exits.Add(Add(Operation.Jump, null, direction));
            choice.Target = steps.Count;
        }

        Emit(alternatives[alternatives.Count - 1], direction);
        foreach (RegexStep exit in exits)
        {
            exit.Target = steps.Count;
        }
    }

    private void EmitRepeat(RegexNode node, int direction)
    {
        if (node.Children[0].Core is { IsUnit: true } unit)
        {
            AddUnit(node.IsLazy ? Operation.LazyRun : Operation.Run, node, unit, direction);
            return;
        }

        if (node is { Min: 0, Max: 1, IsLazy: false })
        {
            RegexStep choice = Add(Operation.Choose, node, direction);
            Emit(node.Children[0], direction);
            choice.Target = steps.Count;
            return;
        }

        int counter = AddWithRegisters(Operation.EnterLoop, node).Register;
        int start = steps.Count;
        RegexStep test = Add(Operation.TestLoop, node, direction);
        test.Register = Add(Operation.CountLoop, node, direction).Register = counter;
        Emit(node.Children[0], direction);
        Add(Operation.Jump, node, direction).Target = start;
        test.Target = steps.Count;
    }

    private void EmitConditional(RegexNode node, int direction)
    {
        int mark = node.Kind == Kind.IfMatches ? AddWithRegisters(Operation.Mark, node).Register : 0;
        RegexStep test = Add(node.Kind == Kind.IfMatches ? Operation.Choose : Operation.UnlessCaptured, node, direction);
        if (node.Kind == Kind.IfMatches)
        {
            Emit(node.Children[0], direction);
            Add(Operation.Commit, node, direction).Register = mark;
        }

        Emit(node.Children[node.Children.Count - 2], direction);
        RegexStep exit = Add(Operation.Jump, node, direction);
        test.Target = steps.Count;
        Emit(node.Children[node.Children.Count - 1], direction);
        exit.Target = steps.Count;
    }

    private RegexStep AddWithRegisters(Operation operation, RegexNode node)
    {
        RegexStep step = Add(operation, node, 0);
        step.Register = RegisterCount;
        RegisterCount += 2;
        return step;
    }

    private void AddUnit(Operation operation, RegexNode node, RegexNode unit, int direction)
    {
        RegexStep step = Add(operation, node, direction);
        step.Unit = unit;
        step.Members = unit.Outline();
        step.Stops = (~step.Members) with { HasOthers = true };
    }

    private RegexStep Add(Operation operation, RegexNode node, int direction)
    {
        var step = new RegexStep { Operation = operation, Node = node, Direction = direction };
        steps.Add(step);
        return step;
    }
}
