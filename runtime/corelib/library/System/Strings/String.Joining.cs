using System.Collections.Generic;
using System.Runtime;
using System.Text;

namespace System;

// Making a string from several values.
public sealed partial class String
{
    public static string Concat(string str0, string str1)
    {
        if ((object)str0 == null || str0.Length == 0)
        {
            return str1 ?? "";
        }

        if ((object)str1 == null || str1.Length == 0)
        {
            return str0;
        }

        string text = Intrinsic.NewString(checked(str0.Length + str1.Length));
        text.Put(text.Put(0, str0), str1);
        return text;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, "");

    public static string Concat(string str0, string str1, string str2, string str3)
    {
        str0 ??= "";
        str1 ??= "";
        str2 ??= "";
        str3 ??= "";
        string text = Intrinsic.NewString(checked(str0.Length + str1.Length + str2.Length + str3.Length));
        text.Put(text.Put(text.Put(text.Put(0, str0), str1), str2), str3);
        return text;
    }

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) =>
        Concat(str0, str1, default, default);

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) =>
        Concat(str0, str1, str2, default);

    public static string Concat(
        ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2, ReadOnlySpan<char> str3)
    {
        string text = Intrinsic.NewString(checked(str0.Length + str1.Length + str2.Length + str3.Length));
        str0.CopyTo(text.Unpublished);
        str1.CopyTo(text.Unpublished.Slice(str0.Length));
        str2.CopyTo(text.Unpublished.Slice(str0.Length + str1.Length));
        str3.CopyTo(text.Unpublished.Slice(text.Length - str3.Length));
        return text;
    }

    public static string Concat(object arg0) => arg0?.ToString() ?? "";

    public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());

    public static string Concat(object arg0, object arg1, object arg2) =>
        Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());

    public static string Concat(params string[] values) => Join("", values);

    public static string Concat(ReadOnlySpan<string> values) => Join("", values);

    public static string Concat(params object[] args) => Join("", args);

    public static string Concat(ReadOnlySpan<object> args) => Concat(args.ToArray());

    public static string Concat(IEnumerable<string> values) => Join<string>("", values);

    public static string Concat<T>(IEnumerable<T> values) => Join("", values);

    public static string Join(char separator, params string[] value) => Join(separator.ToString(), value);

    public static string Join(char separator, params object[] values) => Join(separator.ToString(), values);

    public static string Join(char separator, ReadOnlySpan<string> value) => Join(separator.ToString(), value);

    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(separator.ToString(), value, startIndex, count);

    public static string Join<T>(char separator, IEnumerable<T> values) => Join(separator.ToString(), values);

    public static string Join(string separator, params string[] value) =>
        Join(separator, new ReadOnlySpan<string>(Throw.IfNull(value, "value")));

    public static string Join(string separator, string[] value, int startIndex, int count) =>
        Join(separator, new ReadOnlySpan<string>(Throw.IfNull(value, "value"), startIndex, count));

    public static string Join(string separator, params object[] values) => Join<object>(separator, values);

    public static string Join(string separator, ReadOnlySpan<object> values) => Join(separator, values.ToArray());

    public static string Join(char separator, ReadOnlySpan<object> values) => Join(separator, values.ToArray());

    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);

    public static string Join(string separator, ReadOnlySpan<string> value)
    {
        separator ??= "";
        if (value.Length <= 1)
        {
            return value.Length == 0 ? "" : value[0] ?? "";
        }

        int length = checked(separator.Length * (value.Length - 1));
        for (int index = 0; index < value.Length; index++)
        {
            length = checked(length + (value[index] ?? "").Length);
        }

        string text = Intrinsic.NewString(length);
        int end = text.Put(0, value[0] ?? "");
        for (int index = 1; index < value.Length; index++)
        {
            end = text.Put(text.Put(end, separator), value[index] ?? "");
        }

        return text;
    }

    public static string Join<T>(string separator, IEnumerable<T> values)
    {
        if (typeof(T) == typeof(string) && values is List<string> list)
        {
            return Join(separator, (ReadOnlySpan<string>)list.AsSpan());
        }

        TextBuffer text = default;
        text.AppendJoined(separator, values);
        return text.ToString();
    }

    public static string Format(string format, object arg0) => Format(null, format, new object[] { arg0 });

    public static string Format(string format, object arg0, object arg1) =>
        Format(null, format, new[] { arg0, arg1 });

    public static string Format(string format, object arg0, object arg1, object arg2) =>
        Format(null, format, new[] { arg0, arg1, arg2 });

    public static string Format(string format, params object[] args) => Format(null, format, args);

    public static string Format(string format, ReadOnlySpan<object> args) => Format(null, format, args.ToArray());

    public static string Format(IFormatProvider provider, string format, object arg0) =>
        Format(provider, format, new object[] { arg0 });

    public static string Format(IFormatProvider provider, string format, params object[] args)
    {
        var text = new TextBuffer(format.AsSpan().Length + 2 * TextBuffer.UsualHoleLength);
        text.AppendComposite(provider, format, args);
        return text.ToString();
    }

    public static string Format(IFormatProvider provider, string format, ReadOnlySpan<object> args) =>
        Format(provider, format, args.ToArray());

    public static string Format(IFormatProvider provider, CompositeFormat format, params object[] args) =>
        Format(provider, Throw.IfNull(format, "format").Format, args);

    // Copies a part into a new string, and returns where it ends. A race can make the parts longer than was counted.
    private int Put(int position, string part)
    {
        if (part.Length > Length - position)
        {
            Throw.CollectionModified();
        }

        ref char place = ref Intrinsic.Add(ref Intrinsic.StringData(this), position);
        Bulk.Move(ref place, ref Intrinsic.StringData(part), part.Length);
        return position + part.Length;
    }
}
