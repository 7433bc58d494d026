using System.Runtime.InteropServices;
using System.Text;

// The first fields of the host's struct.
struct Entity
{
    public int Id;
    public float X, Y, Vx, Vy;
    public int Hp;
}

class Counter
{
    public int Shown;
}

static unsafe class Crossings
{
    static readonly int[] bounces = new int[10_000];
    static delegate* unmanaged<int, int, int> hostAdd;
    static delegate* unmanaged<float, float> hostGround;
    static delegate* unmanaged<nint> hostMake;
    static delegate* unmanaged<nint, void> hostFree;

    class Resource
    {
        readonly nint native = hostMake();

        ~Resource() => hostFree(native);
    }

    [UnmanagedCallersOnly]
    public static nint Connect(nint add, nint ground, nint make, nint free)
    {
        hostAdd = (delegate* unmanaged<int, int, int>)add;
        hostGround = (delegate* unmanaged<float, float>)ground;
        hostMake = (delegate* unmanaged<nint>)make;
        hostFree = (delegate* unmanaged<nint, void>)free;
        return (nint)GCHandle.Alloc(new Counter());
    }

    [UnmanagedCallersOnly]
    public static int Add(int a, int b) => a + b;

    [UnmanagedCallersOnly]
    public static void CallHost(int count)
    {
        for (int i = 0, sum = 0; i < count; i++)
        {
            sum = hostAdd(sum, i);
        }
    }

    [UnmanagedCallersOnly]
    public static void Touch(Entity* entity, int count)
    {
        for (int i = 0; i < count; i++)
        {
            entity->Hp = entity->Hp * 3 + i;
        }
    }

    [UnmanagedCallersOnly]
    public static int GetShown(nint counter) => ((Counter)((GCHandle)counter).Target).Shown;

    [UnmanagedCallersOnly]
    public static void SetShown(nint counter, int value) => ((Counter)((GCHandle)counter).Target).Shown = value;

    [UnmanagedCallersOnly]
    public static int Length(byte* bytes, int length) => Encoding.UTF8.GetString(bytes, length).Length;

    [UnmanagedCallersOnly]
    public static int Text(byte* bytes, int length) =>
        Encoding.UTF8.GetBytes("thirty-two bytes of plain ASCII.", new Span<byte>(bytes, length));

    [UnmanagedCallersOnly]
    public static nint Hold(nint counter) => (nint)GCHandle.Alloc(((GCHandle)counter).Target);

    [UnmanagedCallersOnly]
    public static void Release(nint handle) => ((GCHandle)handle).Free();

    [UnmanagedCallersOnly]
    public static void Make(int count)
    {
        for (int i = 0; i < count; i++)
        {
            _ = new Resource();
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    [UnmanagedCallersOnly]
    public static void Scale(float* first, int length)
    {
        var buffer = new Span<float>(first, length);
        for (int i = 0; i < buffer.Length; i++)
        {
            buffer[i] = buffer[i] * 0.5f + 1;
        }
    }

    [UnmanagedCallersOnly]
    public static void Update(Entity* entity, float seconds)
    {
        entity->Vy -= 9.8f * seconds;
        entity->X += entity->Vx * seconds;
        entity->Y += entity->Vy * seconds;
        float ground = hostGround(entity->X);
        if (entity->Y < ground)
        {
            entity->Y = ground;
            entity->Vy = 5;
            entity->Hp -= ++bounces[entity->Id] & 1;
        }
    }
}
