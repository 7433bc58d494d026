namespace System.Numerics;

/// <summary>A floating-point number that is stored in base two.</summary>
public interface IBinaryFloatingPointIeee754<TSelf> : IBinaryNumber<TSelf>, IFloatingPointIeee754<TSelf>
    where TSelf : IBinaryFloatingPointIeee754<TSelf>
{
}
