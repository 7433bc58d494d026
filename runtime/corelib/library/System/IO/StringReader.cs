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

    public override string ReadLine()
    {
        ReadOnlySpan<char> rest = Open.AsSpan(position);
        int length = rest.IndexOfAny('\r', '\n');
        if (length < 0)
        {
            return rest.IsEmpty ? null : ReadToEnd();
        }

        position += length + (rest.Slice(length) is ['\r', '\n', ..] ? 2 : 1);
        return new string(rest.Slice(0, length));
    }

    public override string ReadToEnd()
    {
        string rest = Open.Substring(position);
        position += rest.Length;
        return rest;
    }

    protected override void Dispose(bool disposing) => text = null;
}
