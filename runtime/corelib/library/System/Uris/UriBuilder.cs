namespace System;

/// <summary>The parts of a <see cref="System.Uri"/>, which can be changed one at a time.</summary>
public class UriBuilder
{
    public UriBuilder()
    {
    }

    public UriBuilder(string uri)
        : this(new Uri(UriParts.SchemeLength(Throw.IfNull(uri, "uri")) > 0 ? uri : "http://" + uri))
    {
    }

    public UriBuilder(Uri uri) : this(Throw.IfNull(uri, "uri").Scheme, uri.Host, uri.Port, uri.AbsolutePath)
    {
        string[] user = uri.UserInfo.Split(':', 2);
        (UserName, Password, Query, Fragment) = (user[0], user.Length > 1 ? user[1] : "", uri.Query, uri.Fragment);
    }

    public UriBuilder(string scheme, string host, int port = -1, string path = null, string extraValue = null)
    {
        (Scheme, Host, Port, Path) = (scheme, host, port, path);
        string[] extras = (extraValue ?? "").Split('#', 2);
        (Query, Fragment) = (extras[0], extras.Length > 1 ? extras[1] : "");
    }

    public string Scheme { get; set => field = (value ?? "").Split(':')[0].ToLowerInvariant(); } = "http";

    public string UserName { get; set => field = value ?? ""; } = "";

    public string Password { get; set => field = value ?? ""; } = "";

    public string Host
    {
        get;
        set => field = value?.Contains(':') == true && value[0] != '[' ? $"[{value}]" : value ?? "";
    } = "localhost";

    public int Port
    {
        get;
        set => field = value is >= -1 and <= ushort.MaxValue ? value : throw new ArgumentOutOfRangeException("value");
    } = -1;

    public string Path
    {
        get;
        set => field = string.IsNullOrEmpty(value) ? "/" : UriEscaping.Escape(value, "/%:@!$&'()*+,;=[]");
    } = "/";

    public string Query { get; set => field = Marked(value, '?'); } = "";

    public string Fragment { get; set => field = Marked(value, '#'); } = "";

    public Uri Uri => new(ToString());

    public override bool Equals(object rparam) => rparam != null && Uri.Equals(new Uri(rparam.ToString()));

    public override int GetHashCode() => Uri.GetHashCode();

    public override string ToString()
    {
        string scheme = Scheme == "" ? "" : Scheme + (Scheme == "mailto" ? ":" : "://");
        string user = UserName == "" ? "" : UserName + (Password == "" ? "" : ":" + Password) + "@";
        string port = Port < 0 || Host == "" ? "" : ":" + Port;
        return scheme + user + Host + port + (Host == "" ? Path : Marked(Path, '/')) + Query + Fragment;
    }

    private static string Marked(string part, char mark) =>
        string.IsNullOrEmpty(part) ? "" : part[0] == mark ? part : mark + part;
}
