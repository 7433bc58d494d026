using System.Text;
using System.Text; // CS0105

public sealed class Slips(int ignored, int used) // CS9113
{
    protected int Unreachable = used; // CS0628

    public void Compare(int number, byte small, int? maybe, object boxed, string text, DateTime day)
    {
        _ = number == number; // CS1718
        _ = number == null; // CS0472
        _ = day != null; // CS8073
        _ = maybe < null; // CS0464
        _ = maybe == null;
        _ = boxed == text; // CS0252
        _ = text == boxed; // CS0253
        _ = (object)text == boxed;
        _ = small == 300; // CS0652
        _ = small == 255;
        _ = number is int; // CS0183
    }

    public void Flow(int number)
    {
        if (number > 0) ; // CS0642
        while (number > 1) ; // CS0642
        {
            object boxed = 1;
        }

        while (number > 2) ;
        if (number > 3 && false)
        {
            number++;
        }

    idle: // CS0164
        number--;
    }
}

[Obsolete("Use another")]
public class Old
{
    public static Old Make() => new();
}

public class Current
{
    public int Size { get; [Obsolete] set; }

    [Obsolete]
    public static Current operator -(Current value) => value;
}

public class Heir : Old // CS0618
{
    public List<Old> Several; // CS0618

    public void Take(Old old) { } // CS0618

    [Obsolete]
    public void TakeKnowingly(Old old) { }

    public void Use(Current current)
    {
        _ = typeof(Old); // CS0618
        Old.Make(); // CS0618
        _ = current.Size;
        current.Size = 1; // CS0612
        _ = -current; // CS0612
    }
}
