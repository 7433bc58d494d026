namespace System.Security.Cryptography;

/// <summary>A hash, with or without a key, that is given its bytes in parts.</summary>
public sealed class IncrementalHash : IDisposable
{
    private readonly HashAlgorithm algorithm;

    private IncrementalHash(HashAlgorithmName name, byte[] key)
    {
        AlgorithmName = key == null ? name : new("HMAC" + name);
        algorithm = name.Name switch
        {
            nameof(MD5) => key == null ? MD5.Create() : new HMACMD5(key),
            nameof(SHA1) => key == null ? SHA1.Create() : new HMACSHA1(key),
            nameof(SHA256) => key == null ? SHA256.Create() : new HMACSHA256(key),
            nameof(SHA384) => key == null ? SHA384.Create() : new HMACSHA384(key),
            nameof(SHA512) => key == null ? SHA512.Create() : new HMACSHA512(key),
            _ => throw new PlatformNotSupportedException($"'{name}' is not a known hash algorithm."),
        };
    }

    public HashAlgorithmName AlgorithmName { get; }

    public int HashLengthInBytes => algorithm.HashSize / 8;

    public static IncrementalHash CreateHash(HashAlgorithmName hashAlgorithm) => new(hashAlgorithm, null);

    public static IncrementalHash CreateHMAC(HashAlgorithmName hashAlgorithm, ReadOnlySpan<byte> key) =>
        new(hashAlgorithm, key.ToArray());

    public void AppendData(byte[] data) => AppendData(data, 0, Throw.IfNull(data, "data").Length);

    public void AppendData(ReadOnlySpan<byte> data) => AppendData(data.ToArray());

    public void AppendData(byte[] data, int offset, int count) =>
        algorithm.TransformBlock(data, offset, count, null, 0);

    public byte[] GetHashAndReset() => algorithm.ComputeHash(Array.Empty<byte>());

    public void Dispose() => algorithm.Dispose();
}
