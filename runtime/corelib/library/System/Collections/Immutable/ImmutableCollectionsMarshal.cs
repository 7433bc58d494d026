using System.Collections.Immutable;

namespace System.Runtime.InteropServices;

/// <summary>Goes between an immutable array and the ordinary one inside it, without copying.</summary>
public static class ImmutableCollectionsMarshal
{
    public static ImmutableArray<T> AsImmutableArray<T>(T[] array) => new(array);

    public static T[] AsArray<T>(ImmutableArray<T> array) => array.array;
}
