namespace System.Runtime;

/// <summary>Marks a class whose instances own something outside the heap, which a copy would come to share.</summary>
internal interface IUnique
{
}
