namespace System.Text;

/// <summary>The ASCII encoding, with a question mark for anything else.</summary>
public class ASCIIEncoding : Encoding
{
    public ASCIIEncoding() : base(20127, false, false)
    {
    }
}
