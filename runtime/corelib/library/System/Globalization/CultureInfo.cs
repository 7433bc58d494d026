namespace System.Globalization;

/// <summary>A culture. Only the invariant one is built in; a copy of it can be given other formats.</summary>
public partial class CultureInfo : IFormatProvider, ICloneable
{
    private const int InvariantId = 127;

    // Null until asked for, and until set, so that formatting need not make either.
    internal static CultureInfo invariant;
    internal static CultureInfo current;

    private NumberFormatInfo numberFormat;

    public CultureInfo(string name)
    {
        if (Throw.IfNull(name, "name") != "")
        {
            throw new CultureNotFoundException("Only the invariant culture is supported, not '" + name + "'.");
        }
    }

    public CultureInfo(string name, bool useUserOverride) : this(name)
    {
    }

    public CultureInfo(int culture) : this(culture == InvariantId ? "" : culture.ToString())
    {
    }

    public static CultureInfo InvariantCulture => invariant ??= new CultureInfo("") { IsReadOnly = true };

    /// <summary>The culture of every thread of the runtime.</summary>
    public static CultureInfo CurrentCulture
    {
        get => current ?? InvariantCulture;
        set => current = Throw.IfNull(value, "value") == invariant ? null : value;
    }

    public static CultureInfo DefaultThreadCurrentCulture
    {
        get => current;
        set => CurrentCulture = value ?? InvariantCulture;
    }

    public static CultureInfo CurrentUICulture { get => field ?? InvariantCulture; set; }

    public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

    public static CultureInfo InstalledUICulture => InvariantCulture;

    public virtual int LCID => InvariantId;

    public virtual bool IsNeutralCulture => false;

    public virtual CompareInfo CompareInfo => field ??= new CompareInfo();

    public virtual string NativeName => EnglishName;

    public virtual string Name => "";

    public virtual string DisplayName => EnglishName;

    public virtual string EnglishName => "Invariant Language (Invariant Country)";

    public virtual string TwoLetterISOLanguageName => "iv";

    public virtual CultureInfo Parent => InvariantCulture;

    public virtual TextInfo TextInfo => new TextInfo();

    public virtual DateTimeFormatInfo DateTimeFormat => DateTimeFormatInfo.InvariantInfo;

    public virtual Calendar Calendar => new GregorianCalendar();

    public bool IsReadOnly { get; private set; }

    public virtual NumberFormatInfo NumberFormat
    {
        get => numberFormat ??= IsReadOnly ? NumberFormatInfo.InvariantInfo : new NumberFormatInfo();
        set
        {
            if (IsReadOnly)
            {
                Throw.InvalidOperation("Instance is read-only.");
            }

            numberFormat = Throw.IfNull(value, "value");
        }
    }

    public static CultureInfo GetCultureInfo(string name) => name == "" ? InvariantCulture : new CultureInfo(name);

    public static CultureInfo GetCultureInfo(int culture) => GetCultureInfo(new CultureInfo(culture).Name);

    public static CultureInfo CreateSpecificCulture(string name) => new CultureInfo(name);

    public virtual object GetFormat(Type formatType) =>
        formatType == typeof(NumberFormatInfo) ? NumberFormat
        : formatType == typeof(DateTimeFormatInfo) ? DateTimeFormat
        : null;

    public virtual object Clone()
    {
        var copy = (CultureInfo)MemberwiseClone();
        copy.IsReadOnly = false;
        copy.numberFormat = (NumberFormatInfo)numberFormat?.Clone();
        return copy;
    }

    public override bool Equals(object value) => value is CultureInfo other && Name == other.Name;

    public override int GetHashCode() => Name.GetHashCode();

    public override string ToString() => Name;
}
