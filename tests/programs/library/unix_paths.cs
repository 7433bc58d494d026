// Paths, by the rules of Unix.
void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));

foreach (string p in new[] { "/a/b.tar.gz", "a//b/", ".hidden", "a.b/c", "/a", "/", "x.", "" })
    Console.WriteLine(
        string.Join(
            "|", Path.GetDirectoryName(p) ?? "null", Path.GetFileName(p), Path.GetFileNameWithoutExtension(p),
            Path.GetExtension(p), Path.ChangeExtension(p, "z"), Path.Combine("r", p), Path.Join("r/", p),
            Path.GetFullPath(p, "/w/../v")));
Show(Path.GetRelativePath("/a/b", "/a/c/d"), Path.GetRelativePath("/a", "/a/"), Path.Combine("a", "/b", "c"));
