using System.IO;
using System.Text;

namespace System;

/// <summary>The runtime's standard streams. Until one is redirected, writing goes straight to the host.</summary>
public static partial class Console
{
    private static TextWriter output;
    private static TextWriter error;
    private static TextReader input;

    // The first half of a surrogate pair that the last write to each stream ended with.
    private static char pendingOutput;
    private static char pendingError;

    public static TextWriter Out => output ??= new StandardWriter(false);

    public static TextWriter Error => error ??= new StandardWriter(true);

    public static TextReader In => input ??= new StandardReader();

    public static Encoding OutputEncoding { get => field ?? Encoding.Default; set; }

    public static Encoding InputEncoding { get => field ?? Encoding.Default; set; }

    public static void SetOut(TextWriter newOut) => output = Shared(Throw.IfNull(newOut, "newOut"));

    public static void SetError(TextWriter newError) => error = Shared(Throw.IfNull(newError, "newError"));

    public static void SetIn(TextReader newIn) => input = Throw.IfNull(newIn, "newIn");

    public static int Read() => In.Read();

    public static string ReadLine() => In.ReadLine();

    public static void Write(string value)
    {
        if (output == null)
        {
            Send(false, value, false, ref pendingOutput);
        }
        else
        {
            output.Write(value);
        }
    }

    public static void WriteLine(string value)
    {
        if (output == null)
        {
            Send(false, value, true, ref pendingOutput);
        }
        else
        {
            output.WriteLine(value);
        }
    }

    public static void Write(bool value) => Write(value.ToString());
    public static void Write(char value) => Write(value.ToString());
    public static void Write(char[] buffer) => Write(new string(buffer));
    public static void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));
    public static void Write(ReadOnlySpan<char> value) => Write(new string(value));
    public static void Write(object value) => Write(value?.ToString());
    public static void Write(string format, object arg0) => Write(string.Format(format, arg0));
    public static void Write(string format, params object[] arg) => Write(string.Format(format, arg ?? new object[2]));

    public static void WriteLine() => WriteLine("");
    public static void WriteLine(bool value) => WriteLine(value.ToString());
    public static void WriteLine(char value) => WriteLine(value.ToString());
    public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));
    public static void WriteLine(char[] buffer, int index, int count) => WriteLine(new string(buffer, index, count));
    public static void WriteLine(ReadOnlySpan<char> value) => WriteLine(new string(value));
    public static void WriteLine(object value) => WriteLine(value?.ToString());
    public static void WriteLine(string format, object arg0) => WriteLine(string.Format(format, arg0));

    public static void WriteLine(string format, params object[] arg) =>
        WriteLine(string.Format(format, arg ?? new object[2]));

    // Any thread may write to the console.
    private static TextWriter Shared(TextWriter writer) =>
        writer is StandardWriter ? writer : TextWriter.Synchronized(writer);

    private static extern void Send(bool toError, string text, bool endsLine, ref char pending);

    private static extern string Receive();

    private sealed class StandardWriter : TextWriter
    {
        private readonly bool isError;

        public StandardWriter(bool isError) => this.isError = isError;

        public override Encoding Encoding => OutputEncoding;

        private ref char Pending => ref isError ? ref pendingError : ref pendingOutput;

        public override void Write(char value) => Write(value.ToString());

        public override void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));

        public override void Write(string value) => Send(isError, value, false, ref Pending);

        public override void WriteLine(string value) => Write(value + NewLine);
    }

    private sealed class StandardReader : TextReader
    {
        private string line = "";
        private int position;

        public override int Peek()
        {
            if (position == line.Length && Receive() is string next)
            {
                line = next + "\n";
                position = 0;
            }

            return position < line.Length ? line[position] : -1;
        }

        public override int Read() => Peek() < 0 ? -1 : line[position++];

        public override string ReadLine() => position == line.Length ? Receive() : base.ReadLine();
    }
}
