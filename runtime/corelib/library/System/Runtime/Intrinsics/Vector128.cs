using System.Numerics;

namespace System.Runtime.Intrinsics;

// To and from the other types of 128 bits.
public static partial class Vector128
{
    public static Vector<T> AsVector<T>(this Vector128<T> value) => new(value.part0);
    public static Vector128<T> AsVector128<T>(this Vector<T> value) => new(value.part0);
    public static Vector4 AsVector4(this Vector128<float> value) => Intrinsic.BitCast<Vector128<float>, Vector4>(value);

    public static Vector128<float> AsVector128(this Vector4 value) =>
        Intrinsic.BitCast<Vector4, Vector128<float>>(value);
}
