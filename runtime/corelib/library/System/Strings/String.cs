using System.Collections;
using System.Collections.Generic;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Text;

namespace System;

/// <summary>Immutable UTF-16 text. The JIT turns each constructor into the <c>Create</c> with its parameters.</summary>
public sealed partial class String : IEnumerable<char>, ICloneable, ISpanParsable<string>
{
    public static readonly string Empty = "";

    public extern String(char[] value);

    public extern String(char[] value, int startIndex, int length);

    public extern String(char c, int count);

    public extern String(ReadOnlySpan<char> value);

    public int Length => Intrinsic.Length(this);

    /// <summary>The characters of a new string, to fill before anything else sees it.</summary>
    internal Span<char> Unpublished => new Span<char>(ref Intrinsic.StringData(this), Length);

    private ReadOnlySpan<char> Span => new ReadOnlySpan<char>(ref Intrinsic.StringData(this), Length);

    [IndexerName("Chars")]
    public char this[int index] => Intrinsic.Element(ref Intrinsic.StringData(this), index, Intrinsic.Length(this));

    public static implicit operator ReadOnlySpan<char>(string value) => value.AsSpan();

    public static bool IsNullOrEmpty(string value) => value == null || value.Length == 0;

    public static bool IsNullOrWhiteSpace(string value) => value.AsSpan().IsWhiteSpace();

    public static string Intern(string str) => RuntimeHelpers.Intern(Throw.IfNull(str, "str"), true);

    public static string IsInterned(string str) => RuntimeHelpers.Intern(Throw.IfNull(str, "str"), false);

    public static string Copy(string str) => new string(Throw.IfNull(str, "str").AsSpan());

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action)
        where TState : allows ref struct
    {
        Throw.IfNull(action, "action");
        Throw.IfNegative(length, "length");
        if (length == 0)
        {
            return "";
        }

        string text = Intrinsic.NewString(length);
        action(text.Unpublished, state);
        return text;
    }

    public static string Create(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("provider")] ref DefaultInterpolatedStringHandler handler) =>
        handler.ToStringAndClear();

    public static string Create(
        IFormatProvider provider,
        Span<char> initialBuffer,
        [InterpolatedStringHandlerArgument("provider", "initialBuffer")]
        ref DefaultInterpolatedStringHandler handler) =>
        handler.ToStringAndClear();

    public object Clone() => this;

    public override string ToString() => this;

    public string ToString(IFormatProvider provider) => this;

    public char[] ToCharArray() => Span.ToArray();

    public char[] ToCharArray(int startIndex, int length) => Part(startIndex, length).ToArray();

    public void CopyTo(Span<char> destination) => Span.CopyTo(destination);

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
        Part(sourceIndex, count).CopyTo(Throw.IfNull(destination, "destination").AsSpan(destinationIndex, count));

    public bool TryCopyTo(Span<char> destination) => Span.TryCopyTo(destination);

    public CharEnumerator GetEnumerator() => new CharEnumerator(this);

    public StringRuneEnumerator EnumerateRunes() => new StringRuneEnumerator(this);

    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    static string IParsable<string>.Parse(string s, IFormatProvider provider) => Throw.IfNull(s, "s");

    static bool IParsable<string>.TryParse(string s, IFormatProvider provider, out string result) =>
        (result = s) != null;

    static string ISpanParsable<string>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => new string(s);

    static bool ISpanParsable<string>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out string result) =>
        (result = new string(s)) != null;

    /// <summary>Ends a <c>TryFormat</c> that has made its text as a string.</summary>
    internal bool TryCopyTo(Span<char> destination, out int charsWritten)
    {
        bool fits = Span.TryCopyTo(destination);
        charsWritten = fits ? Length : 0;
        return fits;
    }

    private static string Create(char[] value) => Create(new ReadOnlySpan<char>(value));

    private static string Create(char[] value, int startIndex, int length) =>
        Create(new ReadOnlySpan<char>(Throw.IfNull(value, "value"), startIndex, length));

    private static string Create(char c, int count)
    {
        Throw.IfNegative(count, "count");
        if (count == 0)
        {
            return "";
        }

        string text = Intrinsic.NewString(count);
        text.Unpublished.Fill(c);
        return text;
    }

    private static string Create(ReadOnlySpan<char> value)
    {
        if (value.Length == 0)
        {
            return "";
        }

        string text = Intrinsic.NewString(value.Length);
        Bulk.Move(ref Intrinsic.StringData(text), ref value.first, value.Length);
        return text;
    }

    private ReadOnlySpan<char> Part(int startIndex, int length)
    {
        if (!Throw.IsRange(startIndex, length, Length))
        {
            ThrowNotPart(startIndex, length);
        }

        return new ReadOnlySpan<char>(ref Intrinsic.Add(ref Intrinsic.StringData(this), startIndex), length);
    }

    private void ThrowNotPart(int startIndex, int length)
    {
        Throw.IfNegative(startIndex, "startIndex");
        if (startIndex > Length)
        {
            Throw.OutOfRange("startIndex", "startIndex cannot be larger than length of string.");
        }

        Throw.IfNegative(length, "length");
        throw new ArgumentOutOfRangeException("length", "Index and length must refer to a location within the string.");
    }

    // A part that is the whole needs no copy.
    private string Keep(ReadOnlySpan<char> part) => part.Length == Length ? this : Create(part);
}
