// What libraries written for the .NET Framework mention in passing.
using System.Buffers;
using System.Collections;
using System.Collections.Specialized;
using System.ComponentModel;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.Serialization;
using System.Security.Cryptography;
using System.Text;

var info = new SerializationInfo(typeof(ParseException), new FormatterConverter());
new ParseException("bad", 12).GetObjectData(info, default);
var copy = new ParseException(info, default);
Console.WriteLine($"{copy.Message} {copy.Line} {info.GetDouble("Line")} {copy.HResult:X}");
try
{
    info.GetString("Column");
}
catch (SerializationException error)
{
    Console.WriteLine(error.Message);
}
var line = typeof(ParseException).GetProperty("Line");
Console.WriteLine(line.GetCustomAttribute<DataMemberAttribute>() is { Name: "line", Order: -1 });
Console.WriteLine(line.GetCustomAttribute<EditorBrowsableAttribute>().State);

IOrderedDictionary ordered = new OrderedDictionary(StringComparer.OrdinalIgnoreCase) { ["b"] = 1, ["a"] = 2 };
ordered.Insert(1, "c", 3);
ordered[0] = 10;
ordered["A"] = 20;
Console.WriteLine($"{ordered[2]} {ordered["missing"] is null}");
ordered.RemoveAt(2);
foreach (DictionaryEntry entry in ordered)
{
    Console.WriteLine($"{entry.Key}={entry.Value}");
}

string text = new string('x', 70) + "aé€😀z";
foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.UTF32, Encoding.Latin1 })
{
    var (encoder, decoder) = (encoding.GetEncoder(), encoding.GetDecoder());
    var (bytes, chars, decoded) = (new byte[8], new char[4], "");
    foreach (char unit in text)
    {
        foreach (byte piece in bytes[..encoder.GetBytes([unit], bytes, false)])
        {
            decoded += new string(chars, 0, decoder.GetChars([piece], chars, false));
        }
    }
    bool agrees = decoded == encoding.GetString(encoding.GetBytes(text));
    Console.WriteLine($"{encoding.GetByteCount(text)} {decoded[69..]} {agrees}");
}

using (IMemoryOwner<int> loan = MemoryPool<int>.Shared.Rent(20))
{
    Console.WriteLine(loan.Memory.Length);
}

using var generator = RandomNumberGenerator.Create();
var secret = new byte[45];
generator.GetBytes(secret, 2, 41);
Console.WriteLine($"{secret[0] | secret[1] | secret[43] | secret[44]} {secret.Distinct().Count() > 10}");
var draws = Enumerable.Range(0, 500).Select(_ => RandomNumberGenerator.GetInt32(-2, 2));
Console.WriteLine(string.Join(",", draws.Distinct().Order()));

foreach (double whole in new[] { 0, -0.0, 1200, -999_999_999_999_999, 1_234_567_890_123_456 })
{
    Console.WriteLine($"{whole:0} {whole:#,0.0} {whole:E3} {whole:G4}");
}

[Serializable]
[DataContract]
class ParseException : FormatException
{
    public ParseException(string message, int line) : base(message) => Line = line;

    public ParseException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        Line = info.GetInt32("Line");

    [DataMember(Name = "line")]
    [EditorBrowsable(EditorBrowsableState.Never)]
    [DebuggerBrowsable(DebuggerBrowsableState.Never)]
    public int Line { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("Line", Line);
    }
}
