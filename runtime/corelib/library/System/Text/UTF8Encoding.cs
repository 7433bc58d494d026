namespace System.Text;

/// <summary>The UTF-8 encoding.</summary>
public class UTF8Encoding : Encoding
{
    public UTF8Encoding() : this(false)
    {
    }

    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes = false)
        : base(65001, encoderShouldEmitUTF8Identifier, throwOnInvalidBytes)
    {
    }
}
