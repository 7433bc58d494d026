namespace System;

/// <summary>The type argument for a part of a generic algorithm that is not wanted.</summary>
internal readonly struct Nothing
{
}
