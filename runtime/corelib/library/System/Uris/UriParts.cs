using System.Collections.Generic;
using System.Globalization;

namespace System;

/// <summary>
/// The parts of an absolute URI, escaped and in normal form. The host is null if there is no authority.
/// </summary>
internal sealed record UriParts(
    string Scheme, string UserInfo, string Host, int Port, string Path, string Query, string Fragment)
{
    public string Authority => Port == DefaultPort(Scheme) ? Host : Host + ":" + Port;

    public string Origin =>
        Host == null ? Scheme + ":" : $"{Scheme}://{UserInfo}{(UserInfo == "" ? "" : "@")}{Authority}";

    public static int DefaultPort(string scheme) => scheme switch
    {
        "http" or "ws" => 80,
        "https" or "wss" => 443,
        "ftp" => 21,
        _ => -1,
    };

    /// <summary>The length of the scheme that some text starts with, or zero.</summary>
    public static int SchemeLength(string text)
    {
        int length = 0;
        while (length < text.Length && (char.IsAsciiLetterOrDigit(text[length]) || text[length] is '+' or '-' or '.'))
        {
            length++;
        }

        return length > 1 && length < text.Length && text[length] == ':' && char.IsAsciiLetter(text[0]) ? length : 0;
    }

    /// <summary>Null if the text is not an absolute URI, or a full path.</summary>
    public static UriParts Parse(string text)
    {
        if (text.StartsWith('/'))
        {
            return new("file", "", "", -1, RemoveDots(UriEscaping.Escape(text, "/:@!$&'()*+,;=")), "", "");
        }

        int length = SchemeLength(text);
        if (length == 0)
        {
            return null;
        }

        string scheme = text[..length].ToLowerInvariant(), rest = text[(length + 1)..];
        string fragment = Cut(ref rest, rest.IndexOf('#')), query = Cut(ref rest, rest.IndexOf('?'));
        var parts =
            new UriParts(scheme, "", null, DefaultPort(scheme), Normalize(rest), Normalize(query), Normalize(fragment));
        rest = parts.Port >= 0 ? rest.Replace('\\', '/') : rest;
        if (!rest.StartsWith("//"))
        {
            return parts.Port < 0 ? parts : null;
        }

        string path = Cut(ref rest, rest.IndexOf('/', 2));
        return (parts with { Path = RemoveDots(Normalize(path)) }).WithAuthority(rest[2..]);
    }

    /// <summary>The text of a reference, made absolute by this base.</summary>
    public string Resolve(string reference) => reference switch
    {
        _ when SchemeLength(reference) > 0 => reference,
        ['/', '/', ..] => Scheme + ":" + reference,
        ['/', ..] => Origin + reference,
        ['?', ..] => Origin + Path + reference,
        ['#', ..] => Origin + Path + Query + reference,
        "" => ToString(),
        _ => Origin + Path[..(Path.LastIndexOf('/') + 1)] + reference,
    };

    public override string ToString() => Origin + Path + Query + Fragment;

    private static string Cut(ref string text, int index)
    {
        (text, string tail) = index < 0 ? (text, "") : (text[..index], text[index..]);
        return tail;
    }

    private static string Normalize(string text) =>
        UriEscaping.Unescape(UriEscaping.Escape(text, UriEscaping.Reserved), UriEscaping.IsUnreserved);

    private static string RemoveDots(string path)
    {
        var kept = new List<string>();
        string[] segments = path.Split('/');
        foreach (string segment in segments.AsSpan(1))
        {
            if (segment is not ("." or ".."))
            {
                kept.Add(segment);
            }
            else if (segment == ".." && kept.Count > 0)
            {
                kept.RemoveAt(kept.Count - 1);
            }
        }

        return "/" + string.Join('/', segments[^1] is "." or ".." ? [.. kept, ""] : kept);
    }

    private UriParts WithAuthority(string authority)
    {
        int at = authority.LastIndexOf('@'), port = Port;
        string host = authority[(at + 1)..].ToLowerInvariant();
        string digits = Cut(ref host, host.EndsWith(']') ? -1 : host.LastIndexOf(':'));
        bool isPortValid = digits.Length <= 1
            || (int.TryParse(digits.AsSpan(1), NumberStyles.None, null, out port) && port <= ushort.MaxValue);
        bool isHostValid = host is ['[', .. var address, ']']
            ? Array.TrueForAll(address.ToCharArray(), unit => char.IsAsciiHexDigit(unit) || unit is ':' or '.')
            : Array.TrueForAll(host.ToCharArray(), unit => char.IsLetterOrDigit(unit) || unit is '-' or '.' or '_');
        return isPortValid && isHostValid && (host != "" || Port < 0)
            ? this with { UserInfo = Normalize(authority[..Math.Max(at, 0)]), Host = host, Port = port }
            : null;
    }
}
