using Impossible = System.Nullable<string>; // CS0453

class Circular<A, B> where A : B where B : A { } // CS0454
class OfSealed<T> where T : string { } // CS0701
class OutOfOrder<T> where T : new(), IDisposable { } // CS0401
class Stranger<T> where U : class { } // CS0699
class Conflict<A, B> where A : Exception, B where B : Attribute { } // CS0455

class Needs<T> where T : IComparable<T>, new() { }
class Plain<T> where T : unmanaged { }

class Uses<T>
{
    Needs<int> fine;
    Needs<string> lacksConstructor; // CS0310
    Needs<object> lacksInterface; // CS0311
    Plain<(int, string)> holdsReference; // CS8377
    List<Span<int>> holdsRefStruct; // CS9244
    List<int, int> tooMany; // CS0305
    Exception<int> notGeneric; // CS0308
    T.Nested ofParameter; // CS0704
}

abstract class Reader
{
    public abstract T? ReadValue<T>() where T : struct;
    public abstract T? ReadObject<T>() where T : class;
    public abstract void Close<T>(T item) where T : IDisposable;
}

class NullReader : Reader
{
    public override T? ReadValue<T>() => null;
    public override T? ReadObject<T>() where T : class => null;
    public override void Close<T>(T item) where T : IDisposable { } // CS0460
}
