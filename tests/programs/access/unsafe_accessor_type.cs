// Accessors for types that the caller cannot name.
using System.Runtime.CompilerServices;

object secret = Access.Create(4);
Access.Code(secret) += 10;
object partner = Access.Create(1);
Access.Exchange(secret, ref partner);
Access.Made(null)++;
Console.WriteLine(
    $"{Access.Describe(secret, partner)} {Access.Made(null)} {Access.Split(null, out object part)} {part}");
Console.WriteLine(Crates<string>.Open(Crates<string>.Pack("tea")));

Try(() => Access.Code("not a secret"));
Try(() => Access.Code(null));
Try(() => Access.Absent(secret));
Try(() => Access.OfStruct(1));
Try(() => Access.NotObject("text"));

static void Try(Func<object> run)
{
    try { Console.WriteLine(run()); }
    catch (Exception error) { Console.WriteLine(error.GetType().Name); }
}

static class Access
{
    const string Secret = "Vault+Secret";

    [UnsafeAccessor(UnsafeAccessorKind.Constructor)]
    [return: UnsafeAccessorType(Secret)]
    public static extern object Create(int code);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "code")]
    public static extern ref int Code([UnsafeAccessorType(Secret)] object secret);

    [UnsafeAccessor(UnsafeAccessorKind.StaticField, Name = "made")]
    public static extern ref int Made([UnsafeAccessorType(Secret)] object none);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    public static extern string Describe(
        [UnsafeAccessorType(Secret)] object secret, [UnsafeAccessorType(Secret)] object other);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    public static extern void Exchange(
        [UnsafeAccessorType(Secret)] object secret, [UnsafeAccessorType(Secret + "&")] ref object other);

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    [return: UnsafeAccessorType("System.Collections.Generic.List`1[[Vault+Secret]]")]
    public static extern object Split(
        [UnsafeAccessorType(Secret)] object none, [UnsafeAccessorType(Secret + "[]&")] out object part);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "code")]
    public static extern ref int Absent([UnsafeAccessorType("Vault+Absent")] object secret);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "value")]
    public static extern ref int OfStruct([UnsafeAccessorType("Vault+Token")] object token);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "code")]
    public static extern ref int NotObject([UnsafeAccessorType(Secret)] string secret);
}

static class Crates<T>
{
    [UnsafeAccessor(UnsafeAccessorKind.Constructor)]
    [return: UnsafeAccessorType("Vault+Crate`1[[!0]]")]
    public static extern object Pack(T item);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    public static extern T Open([UnsafeAccessorType("Vault+Crate`1[[!0]]")] object crate);
}

class Vault
{
    class Secret
    {
        static int made;
        int code;
        Secret(int code) => (this.code, made) = (code, made + 1);
        static List<Secret> Split(out Secret[] part) => [.. part = []];
        string Describe(Secret other) => $"{code} and {other.code}";
        void Exchange(ref Secret other) => other = new Secret(code + other.code);
    }

    class Crate<T>(T item)
    {
        T Open() => item;
    }

    struct Token
    {
        public int value;
    }
}
