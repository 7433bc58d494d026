using System.Collections.Generic;
using System.Reflection;

namespace System;

// Finding the members of a type.
public abstract partial class Type
{
    private const BindingFlags AllPublic = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
    private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

    internal MemberSearch.Listing listings;
    private MemberInfo[] ownMembers;

    /// <summary>Each member has one object, whichever thread asks first.</summary>
    internal MemberInfo[] OwnMembers =>
        ownMembers ?? Runtime.Intrinsic.CompareExchange(ref ownMembers, Member.AllOf(this), null) ?? ownMembers;

    internal sealed override AttributeSite Site =>
        new AttributeSite(IsGenericParameter || HasElementType ? null : this, TypeMetadata.Token(this), -1);

    internal sealed override MemberInfo Overridden => BaseType;

    public ConstructorInfo TypeInitializer => GetConstructor(BindingFlags.Static | BindingFlags.NonPublic, EmptyTypes);

    public MemberInfo[] GetMembers() => GetMembers(AllPublic);

    public MemberInfo[] GetMembers(BindingFlags bindingAttr) => Listed<MemberInfo>(bindingAttr);

    public MemberInfo[] GetMember(string name) => GetMember(name, AllPublic);

    public MemberInfo[] GetMember(string name, BindingFlags bindingAttr) =>
        Named<MemberInfo>(name, bindingAttr).ToArray();

    public MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) =>
        Array.FindAll(GetMember(name, bindingAttr), member => (member.MemberType & type) != 0);

    public FieldInfo[] GetFields() => GetFields(AllPublic);

    public FieldInfo[] GetFields(BindingFlags bindingAttr) => Listed<FieldInfo>(bindingAttr);

    public FieldInfo GetField(string name) => GetField(name, AllPublic);

    public FieldInfo GetField(string name, BindingFlags bindingAttr) =>
        MemberSearch.Single(Named<FieldInfo>(name, bindingAttr));

    public PropertyInfo[] GetProperties() => GetProperties(AllPublic);

    public PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Listed<PropertyInfo>(bindingAttr);

    public PropertyInfo GetProperty(string name) => GetProperty(name, AllPublic);

    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
        MemberSearch.Single(Named<PropertyInfo>(name, bindingAttr));

    public PropertyInfo GetProperty(string name, Type returnType) =>
        MemberSearch.Single(
            Named<PropertyInfo>(name, AllPublic).FindAll(property => property.PropertyType == returnType));

    public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types);

    public PropertyInfo GetProperty(string name, Type returnType, Type[] types, ParameterModifier[] modifiers = null) =>
        GetProperty(name, AllPublic, null, returnType, types, modifiers);

    public PropertyInfo GetProperty(
        string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers) => Overloads.ForTypes(
        Named<PropertyInfo>(name, bindingAttr)
            .FindAll(property => returnType == null || property.PropertyType == returnType),
        types);

    public EventInfo[] GetEvents() => GetEvents(AllPublic);

    public EventInfo[] GetEvents(BindingFlags bindingAttr) => Listed<EventInfo>(bindingAttr);

    public EventInfo GetEvent(string name) => GetEvent(name, AllPublic);

    public EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
        MemberSearch.Single(Named<EventInfo>(name, bindingAttr));

    public MethodInfo[] GetMethods() => GetMethods(AllPublic);

    public MethodInfo[] GetMethods(BindingFlags bindingAttr) => Listed<MethodInfo>(bindingAttr);

    public MethodInfo GetMethod(string name) => GetMethod(name, AllPublic);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr) =>
        MemberSearch.Single(Named<MethodInfo>(name, bindingAttr));

    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, AllPublic, types);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) =>
        Overloads.ForTypes(Named<MethodInfo>(name, bindingAttr), types);

    public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) => GetMethod(name, types);

    public MethodInfo GetMethod(
        string name, int genericParameterCount, Type[] types, ParameterModifier[] modifiers = null) =>
        GetMethod(name, genericParameterCount, AllPublic, types);

    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Type[] types) =>
        Overloads.ForTypes(
            Named<MethodInfo>(name, bindingAttr)
                .FindAll(method => method.GetGenericArguments().Length == genericParameterCount),
            types);

    public MethodInfo GetMethod(
        string name, int genericParameterCount, BindingFlags bindingAttr, Binder binder, Type[] types,
        ParameterModifier[] modifiers) => GetMethod(name, genericParameterCount, bindingAttr, types);

    public MethodInfo GetMethod(
        string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetMethod(name, bindingAttr, types);

    public MethodInfo GetMethod(
        string name, BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetMethod(name, bindingAttr, types);

    public ConstructorInfo[] GetConstructors() => GetConstructors(PublicInstance);

    public ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
        Listed<ConstructorInfo>(bindingAttr | BindingFlags.DeclaredOnly);

    public ConstructorInfo GetConstructor(Type[] types) => GetConstructor(PublicInstance, types);

    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Type[] types) =>
        Overloads.ForTypes(GetConstructors(bindingAttr), types);

    public ConstructorInfo GetConstructor(
        BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetConstructor(bindingAttr, types);

    public ConstructorInfo GetConstructor(
        BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetConstructor(bindingAttr, types);

    public Type[] GetNestedTypes() => GetNestedTypes(BindingFlags.Public);

    public Type[] GetNestedTypes(BindingFlags bindingAttr) => Listed<Type>(bindingAttr);

    public Type GetNestedType(string name) => GetNestedType(name, BindingFlags.Public);

    public Type GetNestedType(string name, BindingFlags bindingAttr) =>
        MemberSearch.Single(Named<Type>(name, bindingAttr));

    public InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        if (IsInterface || !Throw.IfNull(interfaceType, "ifaceType").IsInterface || !IsAssignableTo(interfaceType))
        {
            Throw.Argument("Interface not found.");
        }

        MethodInfo Implementation(MethodInfo method) =>
            (MethodInfo)Member.MethodAt(MemberMetadata.ImplementingEntry(this, interfaceType, method.member.Token));
        var declared = Array.FindAll(interfaceType.GetMethods(AllPublic | BindingFlags.NonPublic), m => m.IsVirtual);
        return new InterfaceMapping
        {
            TargetType = this,
            InterfaceType = interfaceType,
            InterfaceMethods = declared,
            TargetMethods = Array.ConvertAll(declared, Implementation),
        };
    }

    public object InvokeMember(
        string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        Globalization.CultureInfo culture = null)
    {
        args ??= new object[0];
        if ((invokeAttr & BindingFlags.CreateInstance) != 0)
        {
            return Activator.CreateInstance(this, invokeAttr, binder, args, null);
        }

        var flags = (invokeAttr & (BindingFlags.Public | BindingFlags.NonPublic)) == 0
            ? invokeAttr | AllPublic
            : invokeAttr;
        if ((flags & (BindingFlags.GetField | BindingFlags.SetField)) != 0 && GetField(name, flags) is { } field)
        {
            if ((flags & BindingFlags.GetField) != 0)
            {
                return field.GetValue(target);
            }

            field.SetValue(target, args[0]);
            return null;
        }

        var methods = (flags & BindingFlags.InvokeMethod) != 0
            ? Named<MethodInfo>(name, flags)
            : new List<MethodInfo>();
        if ((flags & (BindingFlags.GetProperty | BindingFlags.SetProperty)) != 0)
        {
            bool gets = (flags & BindingFlags.GetProperty) != 0;
            methods.AddRange(Named<PropertyInfo>(name, flags)
                .ConvertAll(property => gets ? property.GetMethod : property.SetMethod));
        }

        var method = Overloads.ForValues(methods.FindAll(candidate => candidate != null), ref args);
        return method != null
            ? method.Invoke(target, flags, binder, args, null)
            : throw new MissingMethodException($"Method '{FullName}.{name}' not found.");
    }

    private T[] Listed<T>(BindingFlags flags) where T : MemberInfo =>
        new ReadOnlySpan<T>(MemberSearch.All<T>(this, flags)).ToArray();

    private List<T> Named<T>(string name, BindingFlags flags) where T : MemberInfo =>
        MemberSearch.Find<T>(this, Throw.IfNull(name, "name"), flags);
}
