// Cryptographic hashes, text elements, runes, and text for the web.
using System.Globalization;
using System.Net;
using System.Security.Cryptography;
using System.Text;
using System.Web;

byte[] message = [.. Enumerable.Range(0, 300).Select(n => (byte)n)];
HashAlgorithm[] algorithms =
[
    MD5.Create(), SHA1.Create(), SHA256.Create(), SHA384.Create(), SHA512.Create(),
    new HMACSHA256(message), new HMACSHA512([1, 2]), new HMACMD5([]),
];
foreach (HashAlgorithm algorithm in algorithms)
{
    algorithm.TransformBlock(message, 0, 127, null, 0);
    algorithm.TransformFinalBlock(message, 127, 173);
    byte[] inPieces = algorithm.Hash;
    bool agree = CryptographicOperations.FixedTimeEquals(inPieces, algorithm.ComputeHash(new MemoryStream(message)));
    Console.WriteLine($"{algorithm.HashSize} {agree} {Convert.ToHexString(algorithm.Hash)[..32]}");
}

Console.WriteLine(Convert.ToHexStringLower(SHA256.HashData(new byte[70_000])));
Console.WriteLine(Convert.ToBase64String(HMACSHA1.HashData("key"u8, ""u8)));

var text = new StringInfo("e\u0301\r\n👨‍👩‍👧‍👦🇫🇷🇩🇪\uD800x" + new string('\u0301', 40));
Console.WriteLine($"{text.LengthInTextElements} {text.SubstringByTextElements(2, 2).Length}");
for (var each = StringInfo.GetTextElementEnumerator(text.String); each.MoveNext();)
{
    Console.Write($"{each.ElementIndex}+{each.GetTextElement().Length} ");
}

foreach (string hex in "41 C3A9 E282 F09F9880 C080 EDA080 E28241 F5 ".Split(' '))
{
    Console.WriteLine($"{Rune.DecodeFromUtf8(Convert.FromHexString(hex), out var rune, out int n)} {rune.Value:X} {n}");
}

foreach (string units in new[] { "a", "😀", "\uD83D", "\uDE00", "" })
{
    Console.WriteLine($"{Rune.DecodeFromUtf16(units, out Rune rune, out int n)} {rune.Value:X} {n}");
}

Console.WriteLine(WebUtility.HtmlDecode("&lt;a&gt; &amp;amp; &eacute;&euro;&Omega;&apos; &#65;&#x1F600; &no; & &#;"));
var query = HttpUtility.ParseQueryString("?a=1&A=two+words&flag&b=%26");
query["c"] = "é";
Console.WriteLine($"{query["a"]}|{query[null]}|{query.Count}|{query}");
var builder = new UriBuilder("example.com/a b?x=1") { Scheme = "https", Port = 8443, Fragment = "top" };
Console.WriteLine($"{builder} {builder.Uri.PathAndQuery} {new UriBuilder("ftp", "host").Uri}");

var format = CompositeFormat.Parse("{2,4}|{0:F1}|{{}}");
Console.WriteLine($"{format.MinimumArgumentCount} {string.Format(null, format, 1.25, 0, "x")}");
Span<byte> room = stackalloc byte[8];
Console.WriteLine($"{12.5m.TryFormat(room, out int written, "F2")} {double.Parse(room[..written])}");
Console.WriteLine(CultureInfo.InvariantCulture.CompareInfo.IndexOf("Hello", "LL", CompareOptions.IgnoreCase));

using var running = IncrementalHash.CreateHMAC(HashAlgorithmName.SHA256, "key"u8);
for (int round = 0; round < 2; round++)
{
    running.AppendData("two "u8);
    running.AppendData("parts"u8.ToArray());
    Console.WriteLine($"{running.AlgorithmName} {Convert.ToHexString(running.GetHashAndReset())}");
}
