// Memory streams, text and binary readers and writers, and files in a temporary folder.
using System.Text;

void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));
string R(Func<object> f) { try { return f()?.ToString() ?? "null"; } catch (Exception e) { return e.GetType().Name; } }
string Do(Action f) => R(() => { f(); return "ok"; });
var memory = new MemoryStream();
memory.Write([1, 2, 3]);
memory.Seek(2, SeekOrigin.End);
memory.WriteByte(9);
memory.SetLength(2);
memory.SetLength(4);
var window = new MemoryStream([1, 2, 3, 4], 1, 2);
Show(
    Convert.ToHexString(memory.ToArray()), memory.Position, memory.Capacity, window.ReadByte(),
    Do(() => window.Write([0, 0])), R(window.GetBuffer), R(() => window.Seek(-5, SeekOrigin.Current)),
    Do(() => window.ReadExactly(new byte[2])));
window.Dispose();
Console.WriteLine($"{R(() => window.Length)} {window.CanRead} {window.ToArray().Length}");

string text = string.Concat(Enumerable.Repeat("aé€😀\r\n", 700)) + "last\rline";
Encoding[] encodings = [Encoding.Default, Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.UTF32];
foreach (Encoding encoding in encodings)
{
    var bytes = new MemoryStream();
    using (var writer = new StreamWriter(bytes, encoding, leaveOpen: true)) foreach (char c in text) writer.Write(c);
    var lines = new StreamReader(new Trickle(bytes.ToArray()));
    int count = 0;
    while (lines.ReadLine() != null) count++;
    Show(
        bytes.Length, count, lines.CurrentEncoding.WebName,
        await new StreamReader(new MemoryStream(bytes.ToArray())).ReadToEndAsync() == text);
}

var packet = new MemoryStream();
using (var w = new BinaryWriter(new BufferedStream(packet)))
{
    w.Write(true);
    w.Write((short)-2);
    w.Write(1.5);
    w.Write("héllo");
    w.Write('€');
    w.Write(12.50m);
    w.Write7BitEncodedInt(-300);
}
var r = new BinaryReader(new MemoryStream(packet.ToArray()));
Console.WriteLine(Convert.ToHexString(packet.ToArray()));
Show(
    r.ReadBoolean(), r.ReadInt16(), r.ReadDouble(), r.ReadString(), r.PeekChar(), r.ReadChar(), r.ReadDecimal(),
    r.Read7BitEncodedInt(), r.ReadBytes(9).Length, R(() => r.ReadInt32()));

string root = Directory.CreateTempSubdirectory().FullName;
string At(string name) => Path.Combine(root, name);
string Names(IEnumerable<string> paths) =>
    string.Join(",", paths.Select(p => Path.GetRelativePath(root, p).Replace('\\', '/')).Order(StringComparer.Ordinal));
Directory.CreateDirectory(At("one/two"));
File.WriteAllLines(At("a.txt"), ["x", "y"]);
File.AppendAllText(At("a.txt"), "z");
File.Copy(At("a.txt"), At("one/two/b.txt"));
await File.WriteAllBytesAsync(At("one/c.bin"), new byte[10_000]);
Show(
    string.Join("+", File.ReadLines(At("one/two/b.txt"))), new FileInfo(At("a.txt")).Length,
    Names(Directory.GetFiles(root, "*.t?t", SearchOption.AllDirectories)),
    Names(Directory.EnumerateFileSystemEntries(At("one"))), new DirectoryInfo(root).GetDirectories()[0].Name);
var random = new Random(3);
var model = new MemoryStream();
model.SetLength(10_000);
bool agrees = true;
using (var file = File.Open(At("one/c.bin"), FileMode.Open))
    for (int i = 0; i < 200; i++)
    {
        byte[] block = new byte[random.Next(i % 5 == 0 ? 9000 : 300)], other = new byte[block.Length];
        if (i % 3 == 0) file.Position = model.Position = random.Next((int)model.Length + 50);
        if (random.Next(2) == 0)
            agrees &= file.ReadAtLeast(block, block.Length, false) == model.Read(other) && block.SequenceEqual(other);
        else { Array.Fill(block, (byte)i); file.Write(block); model.Write(block); }
    }
Console.WriteLine($"{agrees} {File.ReadAllBytes(At("one/c.bin")).AsSpan().SequenceEqual(model.ToArray())}");
Console.WriteLine(
    string.Join(
        " ", R(() => File.ReadAllText(At("none"))), R(() => File.OpenRead(At("none/x"))),
        R(() => File.OpenRead(At("one"))), R(() => File.Open(At("a.txt"), FileMode.CreateNew)),
        Do(() => File.Delete(At("none"))),
    Do(() => Directory.Delete(At("one"))), Do(
        () =>
            File.Move(At("a.txt"), At("one/c.bin"))), Do(() =>
                File.Move(At("a.txt"), At("d.txt"))), R(() =>
                    Directory.CreateDirectory(At("d.txt"))), File.Exists(At("a.txt")), File.Exists(At("one"))));
Directory.Delete(root, recursive: true);
Console.WriteLine(Directory.Exists(root));

// Gives a few bytes at a time, so that characters and marks straddle reads.
class Trickle(byte[] bytes) : MemoryStream(bytes)
{
    public override int Read(byte[] buffer, int offset, int count) => base.Read(buffer, offset, Math.Min(count, 5));
}
