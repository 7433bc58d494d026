namespace System.IO;

/// <summary>What kind of thing a path names. Claret tells only folders, hidden names and the rest apart.</summary>
[Flags]
public enum FileAttributes
{
    None = 0,
    ReadOnly = 1,
    Hidden = 2,
    System = 4,
    Directory = 16,
    Archive = 32,
    Normal = 128,
    Temporary = 256,
    ReparsePoint = 1024,
}
