using System.Linq;

namespace System;

/// <summary>The address of a resource, or a reference that is relative to one.</summary>
public class Uri : IEquatable<Uri>
{
    public static readonly string UriSchemeFile = "file", UriSchemeFtp = "ftp", UriSchemeMailto = "mailto";
    public static readonly string UriSchemeHttp = "http", UriSchemeHttps = "https", SchemeDelimiter = "://";
    public static readonly string UriSchemeWs = "ws", UriSchemeWss = "wss", UriSchemeSftp = "sftp";

    // Null for a relative reference.
    private readonly UriParts parts;

    public Uri(string uriString, UriKind uriKind = UriKind.Absolute)
    {
        OriginalString = Throw.IfNull(uriString, "uriString");
        if (!TryParse(uriString.Trim(), uriKind, out parts))
        {
            throw new UriFormatException(uriString == "" ? "Invalid URI: The URI is empty." : null);
        }
    }

    public Uri(Uri baseUri, string relativeUri) : this(
        Throw.IfNull(baseUri, "baseUri").Parts.Resolve(relativeUri ?? ""))
    {
    }

    public Uri(Uri baseUri, Uri relativeUri) : this(baseUri, Throw.IfNull(relativeUri, "relativeUri").OriginalString)
    {
    }

    public string OriginalString { get; }

    public bool IsAbsoluteUri => parts != null;

    public string AbsoluteUri => Parts.ToString();

    public string Scheme => Parts.Scheme;

    public string UserInfo => Parts.UserInfo;

    public string Host => Parts.Host ?? "";

    public string DnsSafeHost => Host.Trim('[', ']');

    public string Authority => Parts.Authority ?? "";

    public int Port => Parts.Port;

    public bool IsDefaultPort => Port == UriParts.DefaultPort(Scheme);

    public bool IsFile => Scheme == UriSchemeFile;

    public bool IsLoopback => Host is "localhost" or "127.0.0.1" or "[::1]" || (IsFile && Host == "");

    public string AbsolutePath => Parts.Path;

    public string LocalPath => UnescapeDataString(AbsolutePath);

    public string PathAndQuery => AbsolutePath + Query;

    public string Query => Parts.Query;

    public string Fragment => Parts.Fragment;

    public string[] Segments => AbsolutePath.Replace("/", "/\n").Split('\n', StringSplitOptions.RemoveEmptyEntries);

    private UriParts Parts =>
        parts ?? throw new InvalidOperationException("This operation is not supported for a relative URI.");

    // The user and the fragment do not count.
    private string Identity => parts == null ? OriginalString : $"{Scheme}://{Authority}{PathAndQuery}";

    public static bool operator ==(Uri uri1, Uri uri2) => uri1?.Identity == uri2?.Identity;

    public static bool operator !=(Uri uri1, Uri uri2) => !(uri1 == uri2);

    public static bool TryCreate(string uriString, UriKind uriKind, out Uri result)
    {
        result = uriString != null && TryParse(uriString.Trim(), uriKind, out _) ? new Uri(uriString, uriKind) : null;
        return result is not null;
    }

    public static bool TryCreate(Uri baseUri, string relativeUri, out Uri result) =>
        TryCreate(baseUri?.parts?.Resolve(relativeUri ?? ""), UriKind.Absolute, out result);

    public static bool TryCreate(Uri baseUri, Uri relativeUri, out Uri result) =>
        TryCreate(baseUri, relativeUri?.OriginalString, out result);

    public static bool IsHexDigit(char character) => char.IsAsciiHexDigit(character);

    public static bool CheckSchemeName(string schemeName) =>
        !string.IsNullOrEmpty(schemeName) && UriParts.SchemeLength(schemeName + "x:") > schemeName.Length;

    public bool IsWellFormedOriginalString() => IsWellFormedUriString(OriginalString, UriKind.RelativeOrAbsolute);

    public static bool IsWellFormedUriString(string uriString, UriKind uriKind) =>
        TryCreate(uriString, uriKind, out Uri uri) && !(uri.IsAbsoluteUri && uriString.StartsWith('/'))
        && !uriString.Any(unit => unit <= ' ' || "\"<>\\^`{|}".Contains(unit));

    public static string EscapeDataString(string stringToEscape) =>
        UriEscaping.Escape(Throw.IfNull(stringToEscape, "stringToEscape"), "");

    public static string UnescapeDataString(string stringToUnescape) =>
        UriEscaping.Unescape(Throw.IfNull(stringToUnescape, "stringToUnescape"), static _ => true);

    public string GetLeftPart(UriPartial part) => part switch
    {
        UriPartial.Scheme => Scheme + (Parts.Host == null ? ":" : SchemeDelimiter),
        UriPartial.Authority => Parts.Host == null ? "" : Parts.Origin,
        UriPartial.Path => Parts.Origin + AbsolutePath,
        _ => Parts.Origin + PathAndQuery,
    };

    public bool IsBaseOf(Uri uri) =>
        new Uri(this, uri).Identity.StartsWith(new Uri(this, ".").Identity, StringComparison.Ordinal);

    public Uri MakeRelativeUri(Uri uri)
    {
        if (Scheme != uri.Scheme || Authority != uri.Authority)
        {
            return uri;
        }

        string[] from = AbsolutePath.Split('/')[..^1], to = uri.AbsolutePath.Split('/');
        int shared = from.Zip(to[..^1]).TakeWhile(pair => pair.First == pair.Second).Count();
        string path = string.Join('/', Enumerable.Repeat("..", from.Length - shared).Concat(to[shared..]));
        return new Uri((AbsolutePath == uri.AbsolutePath ? "" : path) + uri.Query + uri.Fragment, UriKind.Relative);
    }

    public bool Equals(Uri other) => this == other;

    public override bool Equals(object comparand) => this == comparand as Uri;

    public override int GetHashCode() => Identity.GetHashCode();

    public override string ToString() => parts == null
        ? OriginalString
        : UriEscaping.Unescape(
            AbsoluteUri, static unit => unit != '%' && unit >= ' ' && !UriEscaping.Reserved.Contains(unit));

    private static bool TryParse(string text, UriKind kind, out UriParts parts)
    {
        bool isAbsolute = kind == UriKind.Absolute || UriParts.SchemeLength(text) > 0;
        parts = isAbsolute ? UriParts.Parse(text) : null;
        return !isAbsolute || (parts != null && kind != UriKind.Relative);
    }
}
