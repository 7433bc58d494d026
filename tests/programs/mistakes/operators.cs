enum Color { Red, Green }
class Open { }
struct Plain { }

static class Program
{
    static void Main()
    {
        int number = 1;
        ulong huge = 1;
        byte small = 1;
        char letter = 'a';
        string text = "";
        bool truth = true;
        _ = number + truth; // CS0019
        _ = huge + number; // CS0034
        _ = huge + 1;
        _ = -huge; // CS0023
        _ = !number; // CS0023
        _ = 1.5 + 1m; // CS0019
        _ = 1.5 << 1; // CS0019
        _ = number << 1L; // CS0019
        _ = number && truth; // CS0019
        _ = text - text; // CS0019
        _ = text == new Open(); // CS0019
        _ = text == new object();
        _ = number == new object(); // CS0019
        _ = new Plain() == new Plain(); // CS0019
        _ = new Plain() == null; // CS0019
        _ = number == null;
        _ = Color.Red + Color.Green; // CS0019
        _ = Color.Red * 2; // CS0019
        _ = Color.Red == 0;
        _ = Color.Red == 1; // CS0019
        _ = int.MaxValue + 1; // CS0220
        _ = unchecked(int.MaxValue + 1);
        _ = 1 / 0; // CS0020
        _ = number / 0;
        _ = 1.0 / 0;
        _ = decimal.MaxValue + 1; // CS0463
        _ = default + 1; // CS8310
        _ = number ?? 1; // CS0019
        _ = text ?? 1; // CS0019
        _ = number?.ToString(); // CS0023
        _ = (1, 2) == (1, 2, 3); // CS8384
        _ = (1, "a") == (1, 2); // CS0019
        small += 1;
        small += number; // CS0266
        small = small + 1; // CS0266
        letter++;
        number += 1.5; // CS0266
        text += 1;
        text++; // CS0023
        truth++; // CS0023
        (number + 1)++; // CS1059
        number ??= 1; // CS0019
        if (number) { } // CS0029
    }

    static bool Generic<T>(T first, T second)
    {
        _ = first == null;
        _ = first?.ToString();
        return first == second; // CS0019
    }
}
