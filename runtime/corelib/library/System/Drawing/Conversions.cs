namespace System.Drawing;

// What each of the shapes has that its family has not. Each is a few lines, so they share a file.

public partial struct Point
{
    public Point(Size sz) : this(sz.Width, sz.Height)
    {
    }

    public static explicit operator Size(Point p) => new(p);

    public void Offset(int dx, int dy) => this += new Size(dx, dy);

    public void Offset(Point p) => Offset(p.X, p.Y);
}

public partial struct Size
{
    public Size(Point pt) : this(pt.X, pt.Y)
    {
    }

    public static explicit operator Point(Size size) => new(size);

    public static Size operator *(Size left, int right) => new(left.Width * right, left.Height * right);

    public static Size operator *(int left, Size right) => right * left;

    public static Size operator /(Size left, int right) => new(left.Width / right, left.Height / right);
}

public partial struct SizeF
{
    public static explicit operator PointF(SizeF size) => size.ToPointF();

    public static SizeF operator *(SizeF left, float right) => new(left.Width * right, left.Height * right);

    public static SizeF operator *(float left, SizeF right) => right * left;

    public static SizeF operator /(SizeF left, float right) => new(left.Width / right, left.Height / right);

    public readonly PointF ToPointF() => new(Width, Height);

    public readonly Size ToSize() => Size.Truncate(this);
}

public partial struct Rectangle
{
    public readonly bool IsEmpty => this == Empty;
}

public partial struct RectangleF
{
    public readonly bool IsEmpty => Width <= 0 || Height <= 0;
}
