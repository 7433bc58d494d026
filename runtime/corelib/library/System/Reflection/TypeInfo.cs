using System.Collections.Generic;

namespace System.Reflection;

/// <summary>A type, with shorthands for the members that it declares itself.</summary>
public abstract class TypeInfo : Type
{
    private const BindingFlags Declared = RuntimeReflectionExtensions.Everything | BindingFlags.DeclaredOnly;

    internal TypeInfo()
    {
    }

    public IEnumerable<MemberInfo> DeclaredMembers => GetMembers(Declared);

    public IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(Declared);

    public IEnumerable<MethodInfo> DeclaredMethods => GetMethods(Declared);

    public IEnumerable<FieldInfo> DeclaredFields => GetFields(Declared);

    public IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(Declared);

    public IEnumerable<EventInfo> DeclaredEvents => GetEvents(Declared);

    public IEnumerable<TypeInfo> DeclaredNestedTypes => MemberSearch.Find<TypeInfo>(this, null, Declared);

    public IEnumerable<Type> ImplementedInterfaces => GetInterfaces();

    public Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : new Type[0];

    public Type AsType() => this;

    public MethodInfo GetDeclaredMethod(string name) => GetMethod(name, Declared);

    public IEnumerable<MethodInfo> GetDeclaredMethods(string name) =>
        MemberSearch.Find<MethodInfo>(this, Throw.IfNull(name, "name"), Declared);

    public FieldInfo GetDeclaredField(string name) => GetField(name, Declared);

    public PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, Declared);

    public EventInfo GetDeclaredEvent(string name) => GetEvent(name, Declared);

    public TypeInfo GetDeclaredNestedType(string name) => (TypeInfo)GetNestedType(name, Declared);
}
