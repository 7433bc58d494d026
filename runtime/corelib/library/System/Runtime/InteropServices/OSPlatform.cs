namespace System.Runtime.InteropServices;

/// <summary>The name of an operating system.</summary>
public readonly record struct OSPlatform
{
    private readonly string name;

    private OSPlatform(string name) => this.name = name;

    public static OSPlatform Linux => new("LINUX");

    public static OSPlatform Windows => new("WINDOWS");

    public static OSPlatform OSX => new("OSX");

    public static OSPlatform FreeBSD => new("FREEBSD");

    public static OSPlatform Create(string osPlatform) =>
        new(Throw.IfNull(osPlatform, "osPlatform").ToUpperInvariant());

    public override string ToString() => name ?? "";
}
