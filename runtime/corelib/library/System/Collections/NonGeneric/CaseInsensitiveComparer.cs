namespace System.Collections;

/// <summary>The default order of objects, but for the case of strings.</summary>
public class CaseInsensitiveComparer : IComparer
{
    public CaseInsensitiveComparer()
    {
    }

    public CaseInsensitiveComparer(Globalization.CultureInfo culture) => Throw.IfNull(culture, "culture");

    public static CaseInsensitiveComparer Default { get; } = new();

    public static CaseInsensitiveComparer DefaultInvariant => Default;

    public int Compare(object a, object b) => StringComparer.OrdinalIgnoreCase.Compare(a, b);
}
