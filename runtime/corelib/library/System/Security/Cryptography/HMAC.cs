namespace System.Security.Cryptography;

/// <summary>A hash with a key, as RFC 2104 defines it.</summary>
public abstract class HMAC : HashAlgorithm
{
    private const byte InnerMask = 0x36;
    private const byte OuterMask = 0x5C;

    private readonly Digest digest;
    private byte[] key;

    private protected HMAC(int size, byte[] key)
    {
        (digest, HashSizeValue) = (new Digest(size), 8 * size);
        SetKey(key);
    }

    public virtual byte[] Key
    {
        get => (byte[])key.Clone();
        set => SetKey(value);
    }

    public override void Initialize() => Start(InnerMask);

    protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
        digest.Add(array.AsSpan(ibStart, cbSize));

    protected override byte[] HashFinal()
    {
        byte[] inner = digest.Finish();
        Start(OuterMask);
        return digest.Finish(inner);
    }

    private void SetKey(byte[] value)
    {
        digest.Reset();
        key = Throw.IfNull(value, "key").Length > digest.BlockSize ? digest.Finish(value) : (byte[])value.Clone();
        Start(InnerMask);
    }

    private void Start(byte mask)
    {
        Span<byte> block = stackalloc byte[digest.BlockSize];
        for (int index = 0; index < block.Length; index++)
        {
            block[index] = (byte)(mask ^ (index < key.Length ? key[index] : 0));
        }

        digest.Reset();
        digest.Add(block);
    }
}
