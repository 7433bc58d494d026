namespace System.IO;

// The enumerations that say how a file is opened or a folder searched.

public enum FileMode
{
    CreateNew = 1,
    Create,
    Open,
    OpenOrCreate,
    Truncate,
    Append,
}

[Flags]
public enum FileAccess
{
    Read = 1,
    Write = 2,
    ReadWrite = Read | Write,
}

/// <summary>Accepted, and not enforced: files are never locked.</summary>
[Flags]
public enum FileShare
{
    None = 0,
    Read = 1,
    Write = 2,
    ReadWrite = Read | Write,
    Delete = 4,
    Inheritable = 16,
}

/// <summary>All but <see cref="DeleteOnClose"/> are hints, and change nothing.</summary>
[Flags]
public enum FileOptions
{
    None = 0,
    DeleteOnClose = 1 << 26,
    SequentialScan = 1 << 27,
    RandomAccess = 1 << 28,
    Asynchronous = 1 << 30,
    WriteThrough = 1 << 31,
}

public enum SearchOption
{
    TopDirectoryOnly,
    AllDirectories,
}
