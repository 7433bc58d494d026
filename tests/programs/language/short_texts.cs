// A string is compared with a literal a few characters at a time. Every length, and a difference at every place.

string alphabet = "abcdefgh\u00e9\uffff\u8000lmnopqrs";
for (int length = 0; length <= alphabet.Length; length++)
{
    string text = new(alphabet.AsSpan(0, length));
    int wrong = 0;
    for (int at = 0; at < length; at++)
    {
        char[] changed = text.ToCharArray();
        changed[at] ^= '\u0100';
        string other = new(changed);
        if (Switched(other) != -1 || Compared(other) != -1 || Viewed(other) != -1)
            wrong++;
    }
    Console.WriteLine($"{length}: {Switched(text)} {Compared(text)} {Viewed(text)}, {wrong} wrong");
}
Console.WriteLine($"null: {Switched(null)} {Compared(null)} {Viewed(null)}");

int calls = 0;
string Next() => calls++ == 0 ? "abcde" : null;
Console.WriteLine($"{Next() != "abcde"} {"abcde" != Next()} {calls}");
Console.WriteLine((object)new string('a', 1) is "a");

static int Switched(string text) => text switch
{
    "" => 0,
    "a" => 1,
    "ab" => 2,
    "abc" => 3,
    "abcd" => 4,
    "abxd" => 40,
    "xbcd" => 41,
    "abcde" => 5,
    "abcdefg" => 7,
    "abcdefgh" => 8,
    "abcdefgh\u00e9\uffff\u8000" => 11,
    "abcdefgh\u00e9\uffff\u8000lmnop" => 16,
    "abcdefgh\u00e9\uffff\u8000lmnopq" => 17,
    null => -2,
    _ => -1,
};

static int Compared(string text)
{
    if (text == "") return 0;
    if ("a" == text) return 1;
    if (text == "abc") return 3;
    if (!(text != "abcdef")) return 6;
    if (text == "abcdefgh\u00e9\uffff\u8000") return 11;
    if (text == "abcdefgh\u00e9\uffff\u8000lmnop") return 16;
    return text == "abcdefgh\u00e9\uffff\u8000lmnopq" ? 17 : -1;
}

static int Viewed(ReadOnlySpan<char> text) => text switch
{
    "" => 0,
    "ab" => 2,
    "abcd" => 4,
    "abxd" => 40,
    "abcdefgh\u00e9" => 9,
    _ => -1,
};
