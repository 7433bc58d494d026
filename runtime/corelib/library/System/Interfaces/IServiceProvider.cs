namespace System;

/// <summary>Finds a service by its type.</summary>
public interface IServiceProvider
{
    object GetService(Type serviceType);
}
