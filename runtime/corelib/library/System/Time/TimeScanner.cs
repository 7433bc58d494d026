namespace System;

/// <summary>Takes numbers and words from the front of a date or a duration.</summary>
internal struct TimeScanner
{
    private readonly string text;

    public int Position;

    public TimeScanner(string text) => this.text = text;

    public readonly bool IsAtEnd => Position == text.Length;

    public readonly char Next => IsAtEnd ? '\0' : text[Position];

    public readonly bool IsBeforeDigit => Position + 1 < text.Length && char.IsAsciiDigit(text[Position + 1]);

    public void SkipWhiteSpace()
    {
        while (char.IsWhiteSpace(Next))
        {
            Position++;
        }
    }

    public bool Take(string word)
    {
        // The first character usually settles it.
        bool isNext = word.Length == 0 || (word.Length == 1 && Next == word[0] && !IsAtEnd)
            || (char.ToLowerInvariant(Next) == char.ToLowerInvariant(word[0])
                && text.AsSpan(Position).StartsWith(word, StringComparison.OrdinalIgnoreCase));
        Position += isNext ? word.Length : 0;
        return isNext;
    }

    /// <summary>Takes one of some names, and gives its position among them.</summary>
    public bool TakeAny(string[] names, out int index)
    {
        for (index = 0; index < names.Length; index++)
        {
            if (names[index] != "" && Take(names[index]))
            {
                return true;
            }
        }

        return false;
    }

    public bool Number(int fewest, int most, out int value)
    {
        int start = Position, end = Math.Min(start + most, text.Length), position = start, number = 0;
        for (; position < end && char.IsAsciiDigit(text[position]); position++)
        {
            number = number * 10 + (text[position] - '0');
        }

        (Position, value) = (position, number);
        return position - start >= fewest;
    }

    /// <summary>Reads the digits of a fraction of a second, as ticks. Those beyond the seventh are dropped.</summary>
    public bool Fraction(int fewest, int most, out int ticks)
    {
        int start = Position;
        Number(0, Math.Min(most, 7), out ticks);
        for (int digits = Position - start; digits < 7; digits++)
        {
            ticks *= 10;
        }

        Number(0, most - 7, out _);
        return Position - start >= fewest;
    }

    /// <summary>Reads <c>Z</c>, <c>GMT</c>, or a sign with hours and perhaps minutes.</summary>
    public bool Zone(out TimeSpan offset)
    {
        offset = default;
        bool isNamed = Take("Z") || Take("GMT") || Take("UTC");
        int sign = Take("+") ? 1 : Take("-") ? -1 : 0;
        if (sign == 0)
        {
            return isNamed;
        }

        bool hasHours = Number(1, 2, out int hours);
        bool hasMinutes = Number(Take(":") ? 2 : 0, 2, out int minutes);
        offset = TimeSpan.FromMinutes(sign * (hours * 60L + minutes));
        return hasHours && hasMinutes && minutes < 60 && hours * 60 + minutes <= 14 * 60;
    }
}
