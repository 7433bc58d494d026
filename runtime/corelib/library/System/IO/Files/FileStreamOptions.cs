namespace System.IO;

/// <summary>How a file is opened.</summary>
public sealed class FileStreamOptions
{
    public FileMode Mode { get; set; } = FileMode.Open;

    public FileAccess Access { get; set; } = FileAccess.Read;

    public FileShare Share { get; set; } = FileShare.Read;

    public FileOptions Options { get; set; }

    public int BufferSize { get; set; } = 4096;

    public long PreallocationSize { get; set; }
}
