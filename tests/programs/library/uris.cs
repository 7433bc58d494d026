// Parsing, normalising, resolving and escaping URIs.
string[] texts =
[
    "HTTP://User:pw@Example.COM:80/a/./b/../c d/%7Eé%2F?q=1 2&r=%41#top", "https://[::1]:8443", "file:///tmp/a%20b",
    "urn:isbn:123", "custom://host:5/x/..", "http://", "http://a:99999/", "http://a b/", "relative/path",
];
foreach (string text in texts)
{
    Console.WriteLine(Uri.TryCreate(text, UriKind.Absolute, out Uri u)
        ? string.Join("|", u, u.AbsoluteUri, u.UserInfo, u.Host, u.Port, u.PathAndQuery, u.Fragment, u.Segments.Length)
        : "invalid " + Uri.TryCreate(text, UriKind.Relative, out _));
}

var origin = new Uri("http://a.example/b/c/d?q");
string[] references = ["g", "./g/", "/g", "//g.example", "?y", "#s", "", "..", "../../../g", "ftp://x.example"];
foreach (string reference in references)
    Console.Write(new Uri(origin, reference) + " ");
Console.WriteLine();
Console.WriteLine($"{origin == new Uri("HTTP://A.example:80/b/c/d?q#f")} {origin.GetLeftPart(UriPartial.Authority)}");
Console.WriteLine($"{origin.MakeRelativeUri(new Uri("http://a.example/b/x/y"))} {new Uri("/tmp/a b").AbsoluteUri}");
Console.WriteLine($"{Uri.EscapeDataString("a b&c/é~%41")} {Uri.UnescapeDataString("%C3%A9+%zz%FF%2")}");
