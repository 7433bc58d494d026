// How `claret repl` prints a value.
using System.Collections;

static class Values
{
    const int MostItems = 100;
    const int MostDepth = 4;

    public static string Show(object value) => Show(value, depth: 0);

    static string Show(object value, int depth)
    {
        string text = value?.ToString() ?? "null";
        // A collection is listed unless it has a text of its own. It may be endless, or hold itself.
        if (value is string || value is not IEnumerable items || text != value.GetType().ToString())
        {
            return text;
        }
        if (depth == MostDepth)
        {
            return "[...]";
        }
        int most = depth == 0 ? MostItems : MostItems / 10;
        var shown = items.Cast<object>().Take(most + 1);
        return $"[{string.Join(", ", shown.Select((item, index) => index < most ? Show(item, depth + 1) : "..."))}]";
    }
}
