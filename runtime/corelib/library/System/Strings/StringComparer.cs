using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace System;

/// <summary>Compares strings in one of the ways of <see cref="StringComparison"/>.</summary>
public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    private static OrdinalComparer ordinal;
    private static IgnoreCaseComparer ignoreCase;

    public static StringComparer Ordinal => ordinal ??= new OrdinalComparer();
    public static StringComparer OrdinalIgnoreCase => ignoreCase ??= new IgnoreCaseComparer();
    public static StringComparer InvariantCulture => Ordinal;
    public static StringComparer InvariantCultureIgnoreCase => OrdinalIgnoreCase;
    public static StringComparer CurrentCulture => Ordinal;
    public static StringComparer CurrentCultureIgnoreCase => OrdinalIgnoreCase;

    public static StringComparer Create(CultureInfo culture, bool ignoreCase) =>
        ignoreCase ? OrdinalIgnoreCase : Ordinal;

    public static StringComparer Create(CultureInfo culture, CompareOptions options) =>
        FromComparison(CompareInfo.ComparisonOf(options));

    public static StringComparer FromComparison(StringComparison comparisonType) =>
        Create(null, MemoryExtensions.IgnoresCase(comparisonType));

    public abstract int Compare(string x, string y);

    public abstract bool Equals(string x, string y);

    public abstract int GetHashCode(string obj);

    public int Compare(object x, object y) =>
        x is string left && y is string right ? Compare(left, right) : Comparer.Default.Compare(x, y);

    public new bool Equals(object x, object y) =>
        x is string left && y is string right ? Equals(left, right) : object.Equals(x, y);

    public int GetHashCode(object obj) =>
        obj is string text ? GetHashCode(text) : Throw.IfNull(obj, "obj").GetHashCode();

    private sealed class OrdinalComparer : StringComparer
    {
        public override int Compare(string x, string y) => string.CompareOrdinal(x, y);

        public override bool Equals(string x, string y) => x == y;

        public override int GetHashCode(string obj) => Throw.IfNull(obj, "obj").GetHashCode();
    }

    private sealed class IgnoreCaseComparer : StringComparer
    {
        public override int Compare(string x, string y) => string.Compare(x, y, StringComparison.OrdinalIgnoreCase);

        public override bool Equals(string x, string y) => string.Equals(x, y, StringComparison.OrdinalIgnoreCase);

        public override int GetHashCode(string obj) =>
            Throw.IfNull(obj, "obj").GetHashCode(StringComparison.OrdinalIgnoreCase);
    }
}
