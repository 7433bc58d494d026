sealed class Leaf { }
static class Tools { }
record Named(string Name);

class FromSealed : Leaf { } // CS0509
class FromStatic : Tools { } // CS0709
class FromSpecial : Enum { } // CS0644
class FromParameter<T> : T { } // CS0689
class FromRecord : Named { } // CS8865
struct FromClass : Exception { } // CS0527
class BaseComesLate : ICloneable, Exception // CS1722
{
    public object Clone() => this;
}

class Hen : Egg { } // CS0146
class Egg : Hen { } // CS0146
class Nest : Nest.Twig // CS0146
{
    public class Twig { }
}

class Unfounded : Unfounded.Inherited { } // CS0146
interface ILeft : IRight { } // CS0529
interface IRight : ILeft { } // CS0529

// A base may be found through another type's bases, whatever their order in the file.
class Early : Middle.Deep { }
class Middle : Late { }
class Late
{
    public class Deep { }
}

interface IPair<T> { }
class MayCollide<A, B> : IPair<A>, IPair<B> { } // CS0695
class NeverCollides<A> : IPair<A>, IPair<A[]> { }

enum Fractional : double { } // CS1008

struct Outer
{
    Inner inner; // CS0523
}

struct Inner
{
    Outer? outer; // CS0523
    Outer[] elsewhere;
}
