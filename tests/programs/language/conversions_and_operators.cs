using System.Text;

Console.WriteLine($"{1.10m + 2.205m} {1.0m * 2.50m} {10m / 4} {1m / 3} {6.00m / 2} {5.5m % 2} {(decimal)0.1f} {(int)2.9m}");
Console.WriteLine($"{1 << 33} {-8 >>> 28} {1L << 33} {~5u} {unchecked((short)70000)} {-(-2147483647)} {'a' + 1} {(char)('a' + 1)}");
uint count = 3;
int delta = -4;
Console.WriteLine($"{count + delta} {(count + delta).GetType().Name} {(count + 1).GetType().Name} {(-count).GetType().Name}");

byte small = 250;
small += 10;
small <<= 1;
char letter = 'y';
letter++;
Console.WriteLine($"{small} {letter}");

Access access = Access.Read | Access.Write;
access &= ~Access.Read;
access++;
Access? unknown = null;
Console.WriteLine($"{access} {Access.Run - Access.Read} {Access.Read + 1} {unknown | Access.Run} {unknown == 0} {access > 0}");

int? none = null, two = 2;
bool? maybe = null;
Console.WriteLine($"[{none + two}] {two * 1.5} {none < two} {none == null} {none != two} [{maybe & true}] {maybe | true} [{-none}]");
long? widened = two;
decimal? price = two;
Console.WriteLine($"{widened} {price + 0.5m} {(byte?)widened} {(none ??= 7) + 1} {none ?? 0L} {two++} {two}");

Celsius warm = 20;
Celsius? cold = null;
double? degrees = (double?)cold;
Console.WriteLine($"{(double)warm} {(int)warm} {degrees.HasValue} {(warm + 1.5).Degrees} {(cold + warm).HasValue} {warm > cold}");
warm++;
warm += 2;
Console.WriteLine(warm.Degrees);

Vote yes = new(true), no = new(false);
Console.WriteLine($"{(no && Loud(yes)).Value} {(yes || Loud(no)).Value} {(yes && Loud(no)).Value} {(yes ? "passed" : "failed")}");

(int, long)? pair = (1, 2);
Console.WriteLine($"{pair == (1, 2)} {(1, (2, "a")) != (1L, (2.0, "a"))} {(none, (string)null) == (7, null)} {pair == null}");

object chosen = count > 1 ? 1 : 2.5;
IComparable either = count > 5 ? 1 : "text";
short narrow = count switch { 3 => 30, _ => 0 };
Console.WriteLine($"{chosen.GetType().Name} {either} {narrow}");

object first = "ab", second = new StringBuilder("a").Append('b').ToString();
Console.WriteLine($"{first == second} {(string)first == (string)second} {1 + 2 + "x" + 1 + 2 + null + 'c' + 1.5}");

Action actions = null;
actions += () => Console.Write("one ");
actions += Hello;
actions += Hello;
actions -= Hello;
actions?.Invoke();

try
{
    int big = int.MaxValue;
    Console.WriteLine(checked(big + 1));
}
catch (OverflowException)
{
    Console.WriteLine("overflow");
}

Tally tally = new();
Tally alias = tally;
tally += 5;
tally++;
Console.WriteLine($"{alias.Total} {ReferenceEquals(alias, tally)}");

static void Hello() => Console.WriteLine("hello");

static Vote Loud(Vote vote)
{
    Console.Write("evaluated ");
    return vote;
}

[Flags]
enum Access : byte
{
    Read = 1,
    Write = Read << 1,
    Run = Write * 2,
}

readonly struct Celsius(double degrees)
{
    public double Degrees => degrees;

    public static implicit operator Celsius(double degrees) => new(degrees);
    public static explicit operator double(Celsius value) => value.Degrees;
    public static Celsius operator +(Celsius left, Celsius right) => left.Degrees + right.Degrees;
    public static Celsius operator ++(Celsius value) => value + 1;
    public static bool operator >(Celsius left, Celsius right) => left.Degrees > right.Degrees;
    public static bool operator <(Celsius left, Celsius right) => right > left;
}

record Vote(bool Value)
{
    public static bool operator true(Vote vote) => vote.Value;
    public static bool operator false(Vote vote) => !vote.Value;
    public static Vote operator &(Vote left, Vote right) => new(left.Value & right.Value);
    public static Vote operator |(Vote left, Vote right) => new(left.Value | right.Value);
}

class Tally
{
    public int Total;

    public void operator +=(int amount) => Total += amount;
    public void operator ++() => Total++;
}
