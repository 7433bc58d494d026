using System.Text;

namespace System.IO;

/// <summary>Somewhere that characters can be written.</summary>
public abstract partial class TextWriter : IDisposable
{
    protected char[] CoreNewLine = ['\n'];

    private readonly IFormatProvider formatProvider;

    protected TextWriter()
    {
    }

    protected TextWriter(IFormatProvider formatProvider) => this.formatProvider = formatProvider;

    public static TextWriter Null => field ??= new Discarder();

    public abstract Encoding Encoding { get; }

    public virtual IFormatProvider FormatProvider => formatProvider ?? Globalization.CultureInfo.CurrentCulture;

    public virtual string NewLine
    {
        get => CoreNewLine is ['\n'] ? "\n" : new string(CoreNewLine);
        set => CoreNewLine = (value ?? "\n").ToCharArray();
    }

    public static TextWriter Synchronized(TextWriter writer) =>
        writer as Guarded ?? new Guarded(Throw.IfNull(writer, "writer"));

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    public virtual void Flush()
    {
    }

    public virtual void Write(char value)
    {
    }

    public virtual void Write(char[] buffer, int index, int count)
    {
        Throw.IfNotRange(index, count, Throw.IfNull(buffer, "buffer").Length);
        foreach (char value in buffer.AsSpan(index, count))
        {
            Write(value);
        }
    }

    public virtual void Write(char[] buffer)
    {
        if (buffer != null)
        {
            Write(buffer, 0, buffer.Length);
        }
    }

    public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToArray());

    public virtual void Write(string value) => Write(value?.ToCharArray());

    public virtual void Write(bool value) => Write(value.ToString());

    public virtual void Write(StringBuilder value) => Write(value?.ToString());

    public virtual void Write(object value) =>
        Write(value is IFormattable formattable ? formattable.ToString(null, formatProvider) : value?.ToString());

    public virtual void Write(string format, object arg0) => Write(string.Format(formatProvider, format, arg0));

    public virtual void Write(string format, object arg0, object arg1) => Write(format, [arg0, arg1]);

    public virtual void Write(string format, object arg0, object arg1, object arg2) =>
        Write(format, [arg0, arg1, arg2]);

    public virtual void Write(string format, params object[] arg) => Write(string.Format(formatProvider, format, arg));

    public virtual void WriteLine() => Write(NewLine);

    public virtual void WriteLine(string value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(char value) => WriteLine(value.ToString());

    public virtual void WriteLine(char[] buffer) => WriteLine(new string(buffer));

    public virtual void WriteLine(char[] buffer, int index, int count) => WriteLine(new string(buffer, index, count));

    public virtual void WriteLine(ReadOnlySpan<char> buffer) => WriteLine(new string(buffer));

    public virtual void WriteLine(bool value) => WriteLine(value.ToString());

    public virtual void WriteLine(StringBuilder value) => WriteLine(value?.ToString());

    public virtual void WriteLine(object value) =>
        WriteLine(value is IFormattable formattable ? formattable.ToString(null, formatProvider) : value?.ToString());

    public virtual void WriteLine(string format, object arg0) => WriteLine(string.Format(formatProvider, format, arg0));

    public virtual void WriteLine(string format, object arg0, object arg1) => WriteLine(format, [arg0, arg1]);

    public virtual void WriteLine(string format, object arg0, object arg1, object arg2) =>
        WriteLine(format, [arg0, arg1, arg2]);

    public virtual void WriteLine(string format, params object[] arg) =>
        WriteLine(string.Format(formatProvider, format, arg));

    protected virtual void Dispose(bool disposing)
    {
    }

    private sealed class Discarder : TextWriter
    {
        public override Encoding Encoding => Encoding.Unicode;
    }

    /// <summary>Lets one thread at a time write a piece of text or a whole line.</summary>
    private sealed class Guarded(TextWriter inner) : TextWriter(inner.FormatProvider)
    {
        public override Encoding Encoding => inner.Encoding;

        public override string NewLine { get => inner.NewLine; set => inner.NewLine = value; }

        public override void Write(char value) => Alone(() => inner.Write(value));

        public override void Write(char[] buffer, int index, int count) =>
            Alone(() => inner.Write(buffer, index, count));

        public override void Write(string value) => Alone(() => inner.Write(value));

        public override void WriteLine(string value) => Alone(() => inner.WriteLine(value));

        public override void Flush() => Alone(inner.Flush);

        protected override void Dispose(bool disposing) => Alone(inner.Dispose);

        private void Alone(Action work)
        {
            lock (this)
            {
                work();
            }
        }
    }
}
