using System.Text;

namespace System.IO;

/// <summary>Writes to a <see cref="StringBuilder"/>.</summary>
public class StringWriter : TextWriter
{
    private readonly StringBuilder builder;
    private bool isClosed;

    public StringWriter() : this(new StringBuilder(), null)
    {
    }

    public StringWriter(IFormatProvider formatProvider) : this(new StringBuilder(), formatProvider)
    {
    }

    public StringWriter(StringBuilder sb, IFormatProvider formatProvider = null) : base(formatProvider) =>
        builder = Throw.IfNull(sb, "sb");

    public override Encoding Encoding => Encoding.Unicode;

    private StringBuilder Open =>
        isClosed ? throw new ObjectDisposedException(null, "Cannot write to a closed TextWriter.") : builder;

    public virtual StringBuilder GetStringBuilder() => builder;

    public override void Write(char value) => Open.Append(value);

    public override void Write(char[] buffer, int index, int count) => Open.Append(buffer, index, count);

    public override void Write(string value) => Open.Append(value);

    public override string ToString() => builder.ToString();

    protected override void Dispose(bool disposing) => isClosed = true;
}
