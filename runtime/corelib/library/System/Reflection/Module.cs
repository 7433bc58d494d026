namespace System.Reflection;

/// <summary>The one module of an assembly.</summary>
public sealed class Module
{
    internal Module(Assembly assembly) => Assembly = assembly;

    public Assembly Assembly { get; }

    public string Name => Assembly.GetName().Name + ".dll";

    public static bool operator ==(Module left, Module right) => Equals(left, right);

    public static bool operator !=(Module left, Module right) => !Equals(left, right);

    public Type[] GetTypes() => Assembly.GetTypes();

    public override bool Equals(object o) => o is Module other && Assembly == other.Assembly;

    public override int GetHashCode() => Assembly.GetHashCode();

    public override string ToString() => Name;
}
