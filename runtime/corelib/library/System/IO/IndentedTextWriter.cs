using System.IO;
using System.Text;

namespace System.CodeDom.Compiler;

/// <summary>A writer that indents what follows each of its own line endings.</summary>
public class IndentedTextWriter(TextWriter writer, string tabString = IndentedTextWriter.DefaultTabString) : TextWriter
{
    public const string DefaultTabString = "    ";

    private bool isAtLineStart = true;

    public TextWriter InnerWriter { get; } = Throw.IfNull(writer, "writer");

    public int Indent
    {
        get;
        set => field = Math.Max(value, 0);
    }

    public override Encoding Encoding => InnerWriter.Encoding;

    public override string NewLine
    {
        get => InnerWriter.NewLine;
        set => InnerWriter.NewLine = value;
    }

    private TextWriter Indented
    {
        get
        {
            OutputTabs();
            return InnerWriter;
        }
    }

    public override void Close() => InnerWriter.Close();

    public override void Flush() => InnerWriter.Flush();

    public override void Write(char value) => Indented.Write(value);

    public override void Write(string s) => Indented.Write(s);

    public override void WriteLine()
    {
        Indented.WriteLine();
        isAtLineStart = true;
    }

    public override void WriteLine(string s)
    {
        Write(s);
        WriteLine();
    }

    public void WriteLineNoTabs(string s) => InnerWriter.WriteLine(s);

    protected virtual void OutputTabs()
    {
        for (int level = isAtLineStart ? Indent : 0; level > 0; level--)
        {
            InnerWriter.Write(tabString);
        }

        isAtLineStart = false;
    }
}
