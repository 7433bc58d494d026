namespace System.Collections.Generic;

/// <summary>The base of equalities, and the source of each type's own.</summary>
public abstract class EqualityComparer<T> : IEqualityComparer<T>, IEqualityComparer
{
    // Its type is sealed, so calls through Default are direct.
    private static Natural natural;

    public static EqualityComparer<T> Default => natural ??= new Natural();

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) =>
        new Delegated(Throw.IfNull(equals, "equals"), getHashCode);

    public abstract bool Equals(T x, T y);

    public abstract int GetHashCode(T obj);

    bool IEqualityComparer.Equals(object x, object y) =>
        x == y || (x != null && y != null && Equals(Untyped.Cast<T>(x, "x"), Untyped.Cast<T>(y, "y")));

    int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode(Untyped.Cast<T>(obj, "obj"));

    internal sealed class Natural : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => Equality.AreEqual(x, y);

        public override int GetHashCode(T obj) => Equality.Hash(obj);
    }

    private sealed class Delegated : EqualityComparer<T>
    {
        private readonly Func<T, T, bool> equals;
        private readonly Func<T, int> hash;

        public Delegated(Func<T, T, bool> equals, Func<T, int> hash)
        {
            this.equals = equals;
            this.hash = hash;
        }

        public override bool Equals(T x, T y) => equals(x, y);

        public override int GetHashCode(T obj) => hash == null ? throw new NotSupportedException() : hash(obj);
    }
}
