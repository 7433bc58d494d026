// Files that nobody closes are closed by their finalizers, in time for others to be opened.
string path = Path.GetTempFileName();
File.WriteAllText(path, "seven");
long total = 0;
for (int round = 0; round < 3; round++)
{
    total += OpenAndForget(path, 200);
}
Console.WriteLine(total);
File.Delete(path);

// The streams stay alive together, so no collection on the way can close any of them.
static long OpenAndForget(string path, int count)
{
    var streams = new List<FileStream>();
    while (streams.Count < count)
    {
        streams.Add(File.OpenRead(path));
    }
    GC.Collect();
    return streams.Sum(stream => stream.Length);
}
