namespace System.Security.Cryptography;

/// <summary>Chooses a hash.</summary>
public readonly record struct HashAlgorithmName(string Name)
{
    public static HashAlgorithmName MD5 => new(nameof(MD5));
    public static HashAlgorithmName SHA1 => new(nameof(SHA1));
    public static HashAlgorithmName SHA256 => new(nameof(SHA256));
    public static HashAlgorithmName SHA384 => new(nameof(SHA384));
    public static HashAlgorithmName SHA512 => new(nameof(SHA512));

    public override string ToString() => Name ?? "";
}
