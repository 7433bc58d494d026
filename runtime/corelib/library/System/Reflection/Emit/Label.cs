namespace System.Reflection.Emit;

/// <summary>A place in the code of an <see cref="ILGenerator"/>.</summary>
public readonly struct Label : IEquatable<Label>
{
    internal Label(int id) => Id = id;

    public int Id { get; }

    public static bool operator ==(Label a, Label b) => a.Id == b.Id;

    public static bool operator !=(Label a, Label b) => a.Id != b.Id;

    public bool Equals(Label obj) => this == obj;

    public override bool Equals(object obj) => obj is Label other && this == other;

    public override int GetHashCode() => Id;
}
