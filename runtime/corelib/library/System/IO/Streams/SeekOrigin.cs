namespace System.IO;

/// <summary>What the offset of a seek counts from.</summary>
public enum SeekOrigin
{
    Begin,
    Current,
    End,
}
