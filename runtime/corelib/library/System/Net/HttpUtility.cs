using System.Collections.Specialized;
using System.Linq;

namespace System.Web;

// Queries as collections.
public static partial class HttpUtility
{
    public static NameValueCollection ParseQueryString(string query)
    {
        var pairs = new Query();
        query = Throw.IfNull(query, "query").StartsWith('?') ? query[1..] : query;
        foreach (string[] pair in query == "" ? [] : query.Split('&').Select(part => part.Split('=', 2)))
        {
            pairs.Add(pair.Length > 1 ? UrlDecode(pair[0]) : null, UrlDecode(pair[^1]));
        }

        return pairs;
    }

    private sealed class Query : NameValueCollection
    {
        public override string ToString() => string.Join('&', AllKeys.SelectMany(
            name => GetValues(name) ?? [],
            (name, value) => (string.IsNullOrEmpty(name) ? "" : UrlEncode(name) + "=") + UrlEncode(value)));
    }
}
