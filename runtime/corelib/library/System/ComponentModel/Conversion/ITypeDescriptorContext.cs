namespace System.ComponentModel;

/// <summary>Where a value that is being converted belongs.</summary>
public interface ITypeDescriptorContext : IServiceProvider
{
    object Instance { get; }
}
