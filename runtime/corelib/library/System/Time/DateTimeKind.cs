namespace System;

/// <summary>The clock that a <see cref="DateTime"/> was read from.</summary>
public enum DateTimeKind
{
    Unspecified,
    Utc,
    Local,
}
