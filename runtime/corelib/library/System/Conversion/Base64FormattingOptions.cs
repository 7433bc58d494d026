namespace System;

/// <summary>Whether Base64 text is broken into lines.</summary>
[Flags]
public enum Base64FormattingOptions
{
    None,
    InsertLineBreaks,
}
