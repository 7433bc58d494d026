// A recursive ray tracer: spheres and a plane behind an interface, with shadows and reflections.
using System.Diagnostics;

readonly record struct Vec(double X, double Y, double Z)
{
    public static Vec operator +(Vec a, Vec b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vec operator -(Vec a, Vec b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vec operator *(Vec a, double k) => new(a.X * k, a.Y * k, a.Z * k);
    public static Vec operator *(Vec a, Vec b) => new(a.X * b.X, a.Y * b.Y, a.Z * b.Z);
    public double Dot(Vec other) => X * other.X + Y * other.Y + Z * other.Z;
    public Vec Unit() => this * (1 / Math.Sqrt(Dot(this)));
}

readonly record struct Ray(Vec Origin, Vec Direction);

sealed record Hit(IBody Body, double Distance);

sealed record Material(Func<Vec, Vec> Colour, double Mirror);

interface IBody
{
    Material Material { get; }
    Hit Intersect(Ray ray);
    Vec NormalAt(Vec point);
}

sealed class Sphere(Vec centre, double radius, Material material) : IBody
{
    public Material Material => material;

    public Hit Intersect(Ray ray)
    {
        Vec toCentre = centre - ray.Origin;
        double along = toCentre.Dot(ray.Direction);
        double inside = radius * radius - (toCentre.Dot(toCentre) - along * along);
        return along < 0 || inside < 0 ? null : new Hit(this, along - Math.Sqrt(inside));
    }

    public Vec NormalAt(Vec point) => (point - centre).Unit();
}

sealed class Floor(Material material) : IBody
{
    public Material Material => material;
    public Hit Intersect(Ray ray) => ray.Direction.Y >= 0 ? null : new Hit(this, -ray.Origin.Y / ray.Direction.Y);
    public Vec NormalAt(Vec point) => new(0, 1, 0);
}

sealed class Scene
{
    public List<IBody> Bodies { get; } = [];
    public List<(Vec Position, Vec Colour)> Lights { get; } = [];

    Hit Nearest(Ray ray)
    {
        Hit nearest = null;
        foreach (IBody body in Bodies)
            if (body.Intersect(ray) is { Distance: > 1e-6 } hit && (nearest is null || hit.Distance < nearest.Distance))
                nearest = hit;
        return nearest;
    }

    public Vec Trace(Ray ray, int depth)
    {
        if (Nearest(ray) is not { } hit) return new Vec(0.1, 0.1, 0.2);
        Vec point = ray.Origin + ray.Direction * hit.Distance, normal = hit.Body.NormalAt(point), colour = default;
        foreach (var (position, light) in Lights)
        {
            Vec toLight = (position - point).Unit();
            double facing = toLight.Dot(normal);
            if (facing > 0 && Nearest(new Ray(point, toLight)) is null)
                colour += hit.Body.Material.Colour(point) * light * facing;
        }
        if (depth == 0) return colour;
        Vec bounce = ray.Direction - normal * (2 * normal.Dot(ray.Direction));
        return colour + Trace(new Ray(point, bounce), depth - 1) * hit.Body.Material.Mirror;
    }
}

static class Program
{
    static string Round()
    {
        var scene = new Scene();
        scene.Bodies.Add(new Floor(new(p => (int)(Math.Floor(p.X) + Math.Floor(p.Z)) % 2 == 0 ? new(1, 1, 1) : default, 0.3)));
        for (int i = 0; i < 12; i++)
        {
            var tint = new Vec(i / 12.0, 0.5, 1 - i / 12.0);
            scene.Bodies.Add(new Sphere(new Vec(i % 4 * 2 - 3, 0.8, 5 + i / 4 * 2), 0.8, new(_ => tint, 0.5)));
        }
        scene.Lights.AddRange([(new Vec(-5, 6, 0), new Vec(0.7, 0.6, 0.5)), (new Vec(4, 8, 2), new Vec(0.3, 0.3, 0.5))]);
        const int Size = 600;
        long total = 0;
        for (int y = 0; y < Size; y++)
            for (int x = 0; x < Size; x++)
            {
                Vec colour = scene.Trace(new Ray(new Vec(0, 2, 0), new Vec(x - Size / 2, Size / 4 - y, Size).Unit()), 4);
                total += (int)Math.Min(255, colour.X * 255) + (int)Math.Min(255, colour.Y * 255) + (int)Math.Min(255, colour.Z * 255);
            }
        return $"brightness={total}";
    }

    static void Main()
    {
        double best = double.MaxValue;
        for (int i = 1; i <= 6; i++)
        {
            var watch = Stopwatch.StartNew();
            string result = Round();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            Console.WriteLine($"round {i}: {result}");
        }
        Console.Error.WriteLine($"best_ms={best:F2}");
    }
}
