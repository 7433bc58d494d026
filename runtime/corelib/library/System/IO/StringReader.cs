namespace System.IO;

/// <summary>Reads from a string.</summary>
public class StringReader : TextReader
{
    private string text;
    private int position;

    public StringReader(string s) => text = Throw.IfNull(s, "s");

    private string Open => text ?? throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.");

    public override int Peek() => position < Open.Length ? text[position] : -1;

    public override int Read() => position < Open.Length ? text[position++] : -1;

    protected override void Dispose(bool disposing) => text = null;
}
