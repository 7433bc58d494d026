namespace System.Reflection;

/// <summary>Compiled code that uses one member, and checks what it is given.</summary>
internal delegate object Invoker(object target, object[] arguments);
