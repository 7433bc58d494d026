namespace System.Diagnostics;

/// <summary>Describes a program to start.</summary>
public sealed class ProcessStartInfo(string fileName = "", string arguments = "")
{
    public string FileName { get; set; } = fileName;

    public string Arguments { get; set; } = arguments;

    public string WorkingDirectory { get; set; } = "";

    public bool CreateNoWindow { get; set; }

    public bool ErrorDialog { get; set; }

    public bool UseShellExecute { get; set; }
}
