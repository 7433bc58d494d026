namespace System.IO;

/// <summary>A file does not exist.</summary>
public class FileNotFoundException(string message, string fileName, Exception innerException = null)
    : IOException(message ?? "Unable to find the specified file.", innerException)
{
    public FileNotFoundException() : this(null)
    {
    }

    public FileNotFoundException(string message, Exception innerException = null) : this(message, null, innerException)
    {
    }

    public string FileName { get; } = fileName;
}
