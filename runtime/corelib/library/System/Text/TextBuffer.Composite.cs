namespace System.Text;

// Composite formats, such as "{0,8:F2} and {{braces}}".
internal partial struct TextBuffer
{
    private const int LargestNumber = 10_000_000;

    public void AppendComposite(IFormatProvider provider, string format, object[] arguments) =>
        ReadComposite(provider, Throw.IfNull(format, "format"), Throw.IfNull(arguments, "args"));

    /// <summary>Checks a format, and tells how many arguments it needs.</summary>
    public int CountArguments(string format) => ReadComposite(null, Throw.IfNull(format, "format"), null);

    private int ReadComposite(IFormatProvider provider, string format, object[] arguments)
    {
        int needed = 0;
        for (int position = 0; position < format.Length;)
        {
            char next = format[position++];
            if (next != '{' && next != '}')
            {
                Append(next);
            }
            else if (Peek(format, position) == next)
            {
                Append(format[position++]);
            }
            else if (next == '}')
            {
                ThrowMalformed(position, "Unexpected closing brace without a corresponding opening brace.");
            }
            else
            {
                needed = Math.Max(needed, AppendItem(provider, format, ref position, arguments) + 1);
            }
        }

        return needed;
    }

    // Returns the index of its argument.
    private int AppendItem(IFormatProvider provider, string format, ref int position, object[] arguments)
    {
        int index = ReadNumber(format, ref position);
        int width = 0;
        if (Peek(format, position) == ',')
        {
            position = SkipSpaces(format, position + 1);
            bool isNegative = Peek(format, position) == '-';
            position += isNegative ? 1 : 0;
            width = ReadNumber(format, ref position) * (isNegative ? -1 : 1);
        }

        string itemFormat = null;
        if (Peek(format, position) == ':')
        {
            int first = ++position;
            while (Peek(format, position) != '}' && format[position] != '{')
            {
                position++;
            }

            itemFormat = position == first ? null : format.Substring(first, position - first);
        }

        if (Peek(format, position) != '}')
        {
            ThrowMalformed(position, "Format item ends prematurely.");
        }

        if (index >= arguments?.Length)
        {
            Throw.Format(
                "Index (zero based) must be greater than or equal to zero "
                + "and less than the size of the argument list.");
        }

        int start = length;
        AppendObject(arguments?[index], itemFormat, provider);
        Align(start, width);
        position++;
        return index;
    }

    private static int ReadNumber(string format, ref int position)
    {
        if (!char.IsAsciiDigit(Peek(format, position)))
        {
            ThrowMalformed(position, "Expected an ASCII digit.");
        }

        int number = 0;
        while (char.IsAsciiDigit(Peek(format, position)) && number < LargestNumber)
        {
            number = number * 10 + (format[position++] - '0');
        }

        position = SkipSpaces(format, position);
        return number;
    }

    private static int SkipSpaces(string format, int position)
    {
        while (Peek(format, position) == ' ')
        {
            position++;
        }

        return position;
    }

    private static char Peek(string format, int position)
    {
        if (position >= format.Length)
        {
            ThrowMalformed(position, "Format item ends prematurely.");
        }

        return format[position];
    }

    private static void ThrowMalformed(int position, string reason) => throw new FormatException(
        "Input string was not in a correct format. Failure to parse near offset " + position + ". " + reason);
}
