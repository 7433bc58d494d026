namespace System.Reflection;

/// <summary>Chooses among the interfaces of a type.</summary>
public delegate bool TypeFilter(Type m, object filterCriteria);
