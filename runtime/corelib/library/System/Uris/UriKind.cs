namespace System;

/// <summary>Whether a URI must have a scheme.</summary>
public enum UriKind
{
    RelativeOrAbsolute,
    Absolute,
    Relative,
}

/// <summary>The last part of a URI that is wanted.</summary>
public enum UriPartial
{
    Scheme,
    Authority,
    Path,
    Query,
}
