namespace System.Drawing;

/// <summary>A colour in eight bits each of alpha, red, green and blue. Only the plainest have names.</summary>
public readonly record struct Color
{
    private readonly uint bits;

    // Null for the empty colour, and empty for one that has only its numbers.
    private readonly string name;

    private Color(uint bits, string name) => (this.bits, this.name) = (bits, name);

    public static Color Empty => default;
    public static Color Transparent => new(0x00FFFFFF, nameof(Transparent));
    public static Color Black => new(0xFF000000, nameof(Black));
    public static Color White => new(0xFFFFFFFF, nameof(White));
    public static Color Gray => new(0xFF808080, nameof(Gray));
    public static Color DarkGray => new(0xFFA9A9A9, nameof(DarkGray));
    public static Color LightGray => new(0xFFD3D3D3, nameof(LightGray));
    public static Color Silver => new(0xFFC0C0C0, nameof(Silver));
    public static Color Red => new(0xFFFF0000, nameof(Red));
    public static Color Green => new(0xFF008000, nameof(Green));
    public static Color Lime => new(0xFF00FF00, nameof(Lime));
    public static Color Blue => new(0xFF0000FF, nameof(Blue));
    public static Color Yellow => new(0xFFFFFF00, nameof(Yellow));
    public static Color Cyan => new(0xFF00FFFF, nameof(Cyan));
    public static Color Magenta => new(0xFFFF00FF, nameof(Magenta));
    public static Color Orange => new(0xFFFFA500, nameof(Orange));
    public static Color Purple => new(0xFF800080, nameof(Purple));
    public static Color Brown => new(0xFFA52A2A, nameof(Brown));
    public static Color Pink => new(0xFFFFC0CB, nameof(Pink));
    public static Color Gold => new(0xFFFFD700, nameof(Gold));
    public static Color Navy => new(0xFF000080, nameof(Navy));
    public static Color Teal => new(0xFF008080, nameof(Teal));
    public static Color Maroon => new(0xFF800000, nameof(Maroon));
    public static Color Olive => new(0xFF808000, nameof(Olive));

    public byte A => (byte)(bits >> 24);
    public byte R => (byte)(bits >> 16);
    public byte G => (byte)(bits >> 8);
    public byte B => (byte)bits;
    public bool IsEmpty => name == null;
    public bool IsNamedColor => !string.IsNullOrEmpty(name);
    public string Name => IsNamedColor ? name : bits.ToString("x");

    private int Strongest => Math.Max(R, Math.Max(G, B));
    private int Weakest => Math.Min(R, Math.Min(G, B));

    public static Color FromArgb(int argb) => new((uint)argb, "");

    public static Color FromArgb(int red, int green, int blue) => FromArgb(byte.MaxValue, red, green, blue);

    public static Color FromArgb(int alpha, Color baseColor) => FromArgb(alpha, baseColor.R, baseColor.G, baseColor.B);

    public static Color FromArgb(int alpha, int red, int green, int blue) =>
        FromArgb(Part(alpha, "alpha") << 24 | Part(red, "red") << 16 | Part(green, "green") << 8 | Part(blue, "blue"));

    public int ToArgb() => (int)bits;

    public float GetBrightness() => (Strongest + Weakest) / 510f;

    public float GetSaturation()
    {
        int sum = Strongest + Weakest;
        return Strongest == Weakest ? 0 : (Strongest - Weakest) / (float)Math.Min(sum, 510 - sum);
    }

    public float GetHue()
    {
        float range = Strongest - Weakest;
        if (range == 0)
            return 0;
        float sixths = R == Strongest ? (G - B) / range : G == Strongest ? (B - R) / range + 2 : (R - G) / range + 4;
        return sixths < 0 ? sixths * 60 + 360 : sixths * 60;
    }

    public override string ToString() =>
        $"Color [{(IsEmpty ? "Empty" : IsNamedColor ? name : $"A={A}, R={R}, G={G}, B={B}")}]";

    private static int Part(int value, string part) => (uint)value <= byte.MaxValue
        ? value
        : throw new ArgumentException($"Value of '{value}' is not valid for '{part}'.");
}
