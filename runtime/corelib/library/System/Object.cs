using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>The root of all types.</summary>
public class Object
{
    public Object()
    {
    }

    ~Object()
    {
    }

    public static bool Equals(object objA, object objB) =>
        objA == objB || (objA != null && objB != null && objA.Equals(objB));

    public static bool ReferenceEquals(object objA, object objB) => objA == objB;

    public virtual bool Equals(object obj) => this == obj;

    public virtual int GetHashCode() => RuntimeHelpers.GetHashCode(this);

    public virtual string ToString() => GetType().ToString();

    public Type GetType() => Intrinsic.TypeOf(this);

    protected object MemberwiseClone() =>
        this is IUnique ? throw new NotSupportedException("This object cannot be copied.") : RuntimeHelpers.Clone(this);
}
