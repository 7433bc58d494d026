using Operation = System.Text.RegularExpressions.RegexStep.Kind;

namespace System.Text.RegularExpressions;

/// <summary>
/// Works out which characters each step can succeed at. The runner then makes no choice that is bound to fail, and in
/// most patterns is left with nothing to go back to.
/// </summary>
internal static class RegexOpeners
{
    public static void Find(RegexStep[] steps)
    {
        // The jump that ends a loop is met before the loop's test, so the first pass takes it to allow anything.
        for (int pass = 0; pass < 2; pass++)
        {
            for (int index = steps.Length - 1; index >= 0; index--)
            {
                RegexStep step = steps[index];
                bool isUnknown = pass == 0 && step.Operation == Operation.Jump && step.Target < index;
                step.Openers = isUnknown || step.Direction < 0 ? AsciiSet.All : Of(steps, index);
            }
        }
    }

    private static AsciiSet Of(RegexStep[] steps, int index)
    {
        RegexStep step = steps[index];
        AsciiSet next = index + 1 < steps.Length ? steps[index + 1].Openers : default;
        switch (step.Operation)
        {
            case Operation.One:
                return step.Members;
            case Operation.Text:
                return AsciiSet.Of(step.Text.AsSpan(0, 1));
            case Operation.Run or Operation.LazyRun:
                step.IsPossessive = (step.Members & next).IsEmpty;
                return step.Node.Min > 0 ? step.Members : step.Members | next;
            case Operation.Anchor:
                return step.Node.Value is 'z' or 'Z' or '$' ? next & AsciiSet.Of("\n".AsSpan()) : next;
            case Operation.Choose or Operation.TestLoop or Operation.UnlessCaptured:
                return next | steps[step.Target].Openers;
            case Operation.Jump:
                return steps[step.Target].Openers;
            case Operation.Fail:
                return default;

            // What follows an atomic group must have no say in which way through it is taken.
            case Operation.Commit or Operation.Rewind or Operation.Reference or Operation.Accept:
                return AsciiSet.All;
            default:
                return next;
        }
    }
}
