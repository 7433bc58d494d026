using System.Runtime.CompilerServices;

namespace System;

/// <summary>Marks the classes named <c>Tuple</c>, since only they can be the rest of a long one.</summary>
internal interface ITupleObject : ITuple
{
}
