using System.Collections.Generic;

namespace System.Text.RegularExpressions;

/// <summary>A replacement, taken apart into plain text and <c>$</c> references.</summary>
internal sealed class Substitution
{
    // The references to parts of the input that are not groups, where a slot would be.
    private const int None = -1;
    private const int Before = -2;
    private const int After = -3;
    private const int Input = -4;

    // Each is some text, and the reference that follows it.
    private readonly List<(string Text, int Slot)> parts = [];

    public Substitution(string replacement, GroupTable groups)
    {
        Source = replacement;
        ReadOnlySpan<char> rest = replacement;
        for (int dollar; (dollar = rest.IndexOf('$')) >= 0;)
        {
            int slot = Resolve(rest.Slice(dollar + 1), groups, out int length);
            parts.Add((rest.Slice(0, slot == None ? dollar + 1 : dollar).ToString(), slot));
            bool isDoubled = rest.Slice(dollar + 1).StartsWith('$');
            rest = rest.Slice(dollar + 1 + (slot != None || isDoubled ? length : 0));
        }

        parts.Add((rest.ToString(), None));
    }

    /// <summary>Gives what a group of a match captured.</summary>
    public interface IMatch
    {
        int Start { get; }

        int End { get; }

        ReadOnlySpan<char> Captured(ReadOnlySpan<char> text, int slot);
    }

    public string Source { get; }

    public void Expand(ref TextBuffer result, ReadOnlySpan<char> input, IMatch match)
    {
        foreach (var (text, slot) in parts.AsSpan())
        {
            result.Append(text);
            if (slot != None)
            {
                result.Append(slot switch
                {
                    Before => input.Slice(0, match.Start),
                    After => input.Slice(match.End),
                    Input => input,
                    _ => match.Captured(input, slot),
                });
            }
        }
    }

    private static int Resolve(ReadOnlySpan<char> text, GroupTable groups, out int length)
    {
        length = text.IndexOfAnyExceptInRange('0', '9') is int end and >= 0 ? end : text.Length;
        if (length > 0 || text.StartsWith('{'))
        {
            string name =
                (length > 0 ? text.Slice(0, length) : text.Slice(1, Math.Max(text.IndexOf('}') - 1, 0))).ToString();
            length = length > 0 ? length : name.Length + 2;
            return groups.SlotOf(name);
        }

        length = 1;
        return (text.IsEmpty ? '\0' : text[0]) switch
        {
            '&' => 0,
            '`' => Before,
            '\'' => After,
            '+' => groups.Names.Count - 1,
            '_' => Input,
            _ => None,
        };
    }
}
