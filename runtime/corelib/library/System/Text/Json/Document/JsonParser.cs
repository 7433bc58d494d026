using System.Collections.Generic;

namespace System.Text.Json;

/// <summary>Checks JSON text, and lists its tokens.</summary>
internal sealed class JsonParser(string text, JsonDocumentOptions options)
{
    public const int DefaultMaxDepth = 64;

    // A text seldom has more tokens than one for so many characters.
    private const int UsualTokenLength = 6;
    private const int LargestGuess = 1 << 16;

    private static readonly AsciiSet StringStops = FindStringStops();

    private readonly List<JsonToken> tokens = new(Math.Min(text.Length / UsualTokenLength + 2, LargestGuess));
    private int position;

    private char Current => (uint)position < (uint)text.Length ? text[position] : '\0';

    public List<JsonToken> Parse()
    {
        ParseValue(0);
        SkipTrivia();
        return position == text.Length ? tokens : throw Unexpected("the end of the data");
    }

    private static AsciiSet FindStringStops()
    {
        AsciiSet stops = AsciiSet.Of("\"\\".AsSpan());
        stops.Add(0, ' ' - 1);
        return stops;
    }

    private void ParseValue(int depth)
    {
        SkipTrivia();
        int start = position;
        if (Current is '{' or '[')
        {
            ParseContainer(depth, Current == '{');
            return;
        }

        if (Current == '"')
        {
            ParseString(JsonTokenType.String, depth);
            return;
        }

        JsonTokenType type = Current switch
        {
            '-' or (>= '0' and <= '9') => ScanNumber(),
            _ when TakeWord("true") => JsonTokenType.True,
            _ when TakeWord("false") => JsonTokenType.False,
            _ when TakeWord("null") => JsonTokenType.Null,
            _ => throw Unexpected("a value"),
        };
        Add(type, start, depth);
    }

    private void ParseContainer(int depth, bool isObject)
    {
        int limit = options.MaxDepth > 0 ? options.MaxDepth : DefaultMaxDepth;
        if (depth >= limit)
        {
            throw JsonException.At(text, position, $"The maximum configured depth of {limit} has been exceeded.");
        }

        char close = isObject ? '}' : ']';
        int index = tokens.Count, count = 0;
        Add(isObject ? JsonTokenType.StartObject : JsonTokenType.StartArray, position++, depth);
        for (SkipTrivia(); Current != close || (count > 0 && !options.AllowTrailingCommas); SkipTrivia())
        {
            if (isObject)
            {
                ParseName(depth + 1);
            }

            ParseValue(depth + 1);
            count++;
            SkipTrivia();
            if (!Take(','))
            {
                break;
            }
        }

        Require(Take(close), isObject ? "',' or '}'" : "',' or ']'");
        Add(isObject ? JsonTokenType.EndObject : JsonTokenType.EndArray, position - 1, depth);
        tokens[index] = tokens[index] with { End = position, Next = tokens.Count, Count = count };
    }

    private void ParseName(int depth)
    {
        Require(Current == '"', "a property name");
        ParseString(JsonTokenType.PropertyName, depth);
        SkipTrivia();
        Require(Take(':'), "':'");
    }

    private void ParseString(JsonTokenType type, int depth)
    {
        int start = position;
        bool hasEscapes = false;
        for (position = StringStops.Find(text.AsSpan(), start + 1); !Take('"'); hasEscapes = true)
        {
            Require(Take('\\'), "the rest of a string");
            Require("\"\\/bfnrtu".Contains(Current), "an escape");
            for (int digits = Current == 'u' ? 4 : 0; digits > 0; digits--)
            {
                position++;
                Require(char.IsAsciiHexDigit(Current), "a hexadecimal digit");
            }

            position = StringStops.Find(text.AsSpan(), position + 1);
        }

        Add(type, start, depth, hasEscapes);
    }

    private JsonTokenType ScanNumber()
    {
        Take('-');
        if (!Take('0'))
        {
            ScanDigits();
        }

        if (Take('.'))
        {
            ScanDigits();
        }

        if (Take('e') || Take('E'))
        {
            _ = Take('+') || Take('-');
            ScanDigits();
        }

        return JsonTokenType.Number;
    }

    private void ScanDigits()
    {
        Require(char.IsAsciiDigit(Current), "a digit");
        while (char.IsAsciiDigit(Current))
        {
            position++;
        }
    }

    private void SkipTrivia()
    {
        if (Current is <= ' ' or '/')
        {
            SkipSomeTrivia();
        }
    }

    private void SkipSomeTrivia()
    {
        do
        {
            while (Current is ' ' or '\n' or '\r' or '\t')
            {
                position++;
            }
        }
        while (Current == '/' && SkipComment());
    }

    private bool SkipComment()
    {
        string close = options.CommentHandling == JsonCommentHandling.Disallow ? null
            : TakeWord("//") ? "\n"
            : TakeWord("/*") ? "*/"
            : null;
        while (close != null && !TakeWord(close))
        {
            if (position == text.Length)
            {
                Require(close == "\n", "the end of a comment");
                break;
            }

            position++;
        }

        return close != null;
    }

    private bool Take(char expected)
    {
        bool matches = Current == expected;
        position += matches ? 1 : 0;
        return matches;
    }

    private bool TakeWord(string word)
    {
        bool matches = text.AsSpan(position).StartsWith(word);
        position += matches ? word.Length : 0;
        return matches;
    }

    private void Add(JsonTokenType type, int start, int depth, bool hasEscapes = false) => tokens.Add(new JsonToken
    {
        Type = type,
        HasEscapes = hasEscapes,
        Depth = depth,
        Start = start,
        End = position,
        Next = tokens.Count + 1,
    });

    private void Require(bool isMet, string expected)
    {
        if (!isMet)
        {
            throw Unexpected(expected);
        }
    }

    private JsonException Unexpected(string expected)
    {
        string found = position < text.Length ? $"'{Current}'" : "the end of the data";
        return JsonException.At(text, position, $"Expected {expected}, but found {found}.");
    }
}
