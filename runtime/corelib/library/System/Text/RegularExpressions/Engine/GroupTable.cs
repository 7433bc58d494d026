using System.Collections.Generic;

namespace System.Text.RegularExpressions;

/// <summary>
/// The groups of a pattern. Each has a number, a name, and a slot: its position in the order of the numbers.
/// </summary>
internal sealed class GroupTable
{
    private readonly List<string> named = new List<string>();

    public readonly List<int> Numbers = new List<int> { 0 };
    public readonly List<string> Names = new List<string>();

    public bool IsComplete => Names.Count > 0;

    /// <summary>Notes a group on the first reading of a pattern.</summary>
    public void Declare(string name)
    {
        if (!int.TryParse(name, out int number))
        {
            if (!named.Contains(name))
            {
                named.Add(name);
            }
        }
        else if (Numbers.BinarySearch(number) is int slot && slot < 0)
        {
            Numbers.Insert(~slot, number);
        }
    }

    /// <summary>Gives the named groups the free numbers after those of the unnamed ones.</summary>
    public void Complete(int unnamedCount)
    {
        foreach (int existing in Numbers)
        {
            Names.Add(existing.ToString());
        }

        int number = unnamedCount;
        foreach (string name in named)
        {
            while (SlotOf(number) >= 0)
            {
                number++;
            }

            int slot = ~Numbers.BinarySearch(number);
            Numbers.Insert(slot, number);
            Names.Insert(slot, name);
        }
    }

    public int SlotOf(int number) =>
        (uint)number < (uint)Numbers.Count && Numbers[number] == number
            ? number
            : Math.Max(Numbers.BinarySearch(number), -1);

    public int SlotOf(string name) =>
        name is [>= '0' and <= '9', ..] && int.TryParse(name, out int number) ? SlotOf(number) : Names.IndexOf(name);
}
