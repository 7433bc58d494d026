using System.Collections.Generic;

namespace System.Reflection;

/// <summary>
/// Finds the type that a name such as <c>Game.Bag`1+Slot[[System.Int32, System.Private.CoreLib]][]</c> means.
/// </summary>
internal sealed class TypeNameParser
{
    private const int MaxDepth = 100;

    private readonly string text;
    private readonly Assembly home;
    private readonly bool ignoreCase;
    private int position;

    private TypeNameParser(string text, Assembly home, bool ignoreCase)
    {
        this.text = text;
        this.home = home;
        this.ignoreCase = ignoreCase;
    }

    private char Next => position < text.Length ? text[position] : '\0';

    /// <summary>
    /// Names are looked for in one assembly, then in the others. An assembly's name in the text is skipped.
    /// </summary>
    public static Type Resolve(string name, Assembly home, bool throwOnError, bool ignoreCase)
    {
        var parser = new TypeNameParser(Throw.IfNull(name, "typeName"), home, ignoreCase);
        var type = parser.ParseType(0) is { } parsed && parser.Next is '\0' or ',' ? parsed : null;
        return type == null && throwOnError ? throw new TypeLoadException($"Could not resolve type '{name}'.") : type;
    }

    private Type ParseType(int depth)
    {
        var type = depth < MaxDepth ? TopLevel(ReadUntil("+,[]&").Trim()) : null;
        while (type != null && Accept('+'))
        {
            var flags = BindingFlags.Public | BindingFlags.NonPublic | (ignoreCase ? BindingFlags.IgnoreCase : 0);
            type = type.GetNestedType(ReadUntil("+,[]&").Trim(), flags);
        }

        while (type != null && Accept('['))
        {
            type = Next is ',' or ']' ? ParseArray(type) : ParseArguments(type, depth);
        }

        return type != null && Accept('&') ? type.MakeByRefType() : type;
    }

    private Type ParseArray(Type element)
    {
        int rank = 1;
        while (Accept(','))
        {
            rank++;
        }

        return Accept(']') ? element.MakeArrayType(rank) : null;
    }

    private Type ParseArguments(Type definition, int depth)
    {
        var arguments = new List<Type>();
        do
        {
            bool isQualified = Accept('[');
            arguments.Add(ParseType(depth + 1));
            if (isQualified)
            {
                ReadUntil("]");
                Accept(']');
            }
        }
        while (Accept(','));
        bool isWhole = Accept(']') && definition.IsGenericTypeDefinition && !arguments.Contains(null);
        return isWhole ? definition.MakeGenericType(arguments.ToArray()) : null;
    }

    private Type TopLevel(string name)
    {
        var type = home.FindTopLevel(name, ignoreCase);
        foreach (var assembly in Assembly.AllLoaded())
        {
            type ??= assembly.FindTopLevel(name, ignoreCase);
        }

        return type;
    }

    private string ReadUntil(string stops)
    {
        int start = position;
        while (position < text.Length && !stops.Contains(text[position]))
        {
            position++;
        }

        return text.Substring(start, position - start);
    }

    private bool Accept(char wanted)
    {
        while (Next == ' ')
        {
            position++;
        }

        bool isThere = Next == wanted;
        position += isThere ? 1 : 0;
        return isThere;
    }
}
