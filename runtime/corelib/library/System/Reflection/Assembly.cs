using System.Collections.Generic;

namespace System.Reflection;

/// <summary>A loaded module: the core library, the host's types, or one script.</summary>
public sealed class Assembly : ICustomAttributeProvider
{
    private readonly int module;
    /// <summary>Keeps the module loaded.</summary>
    private readonly object keeper;

    private Assembly(int module)
    {
        this.module = module;
        keeper = KeeperOf(module);
    }

    public string FullName => NameOf(module);

    /// <summary>Empty, as for any assembly that was not loaded from a file.</summary>
    public string Location => "";

    public bool IsDynamic => false;

    public IEnumerable<Type> DefinedTypes => GetTypes();

    public IEnumerable<Type> ExportedTypes => GetExportedTypes();

    public static bool operator ==(Assembly left, Assembly right) => Equals(left, right);

    public static bool operator !=(Assembly left, Assembly right) => !Equals(left, right);

    public static Assembly GetExecutingAssembly() => Of(CallingModule());

    public static Assembly GetCallingAssembly() => Of(CallingModule());

    public static Assembly GetEntryAssembly() =>
        Array.FindLast(AllLoaded(), assembly => HasEntryPoint(assembly.module));

    public static Assembly GetAssembly(Type type) => Throw.IfNull(type, "type").Assembly;

    /// <summary>Finds one that is loaded already.</summary>
    public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));

    public static Assembly Load(AssemblyName assemblyRef) =>
        Array.Find(AllLoaded(), assembly => assembly.GetName().Name == assemblyRef.Name)
        ?? throw new IO.FileNotFoundException($"Could not load file or assembly '{assemblyRef}'.", assemblyRef.Name);

    public static Assembly LoadFile(string path) =>
        throw new PlatformNotSupportedException("Compiled assemblies cannot be loaded.");

    public static Assembly LoadFrom(string assemblyFile) => LoadFile(assemblyFile);

    public AssemblyName GetName() => new AssemblyName(FullName);

    public Type[] GetTypes() => TypesOf(module);

    public Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);

    public Type GetType(string name) => GetType(name, false);

    public Type GetType(string name, bool throwOnError, bool ignoreCase = false) =>
        TypeNameParser.Resolve(name, this, throwOnError, ignoreCase) is { } type && type.Assembly == this ? type : null;

    public object CreateInstance(string typeName) =>
        GetType(typeName) is { } type ? Activator.CreateInstance(type) : null;

    public string[] GetManifestResourceNames() => new string[0];

    /// <summary>Null, as for any name that is not among the resources.</summary>
    public IO.Stream GetManifestResourceStream(string name) => null;

    public IO.Stream GetManifestResourceStream(Type type, string name) => GetManifestResourceStream(name);

    public object[] GetCustomAttributes(bool inherit) => new object[0];

    public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        default(AttributeSite).Create(attributeType, null);

    public bool IsDefined(Type attributeType, bool inherit) => false;

    public override bool Equals(object o) => o is Assembly other && module == other.module;

    public override int GetHashCode() => module;

    public override string ToString() => FullName;

    internal static Assembly Of(int module) => new Assembly(module);

    internal static Assembly[] AllLoaded() => Array.ConvertAll(LoadedModules(), Of);

    internal Type FindTopLevel(string fullName, bool ignoreCase)
    {
        if (ignoreCase)
        {
            return Array.Find(
                GetTypes(), type => string.Equals(type.FullName, fullName, StringComparison.OrdinalIgnoreCase));
        }

        int dot = fullName.LastIndexOf('.'), tick = fullName.IndexOf('`', dot + 1);
        ushort arity = 0;
        bool isGeneric = tick >= 0 && ushort.TryParse(fullName.Substring(tick + 1), out arity);
        string name = fullName.Substring(dot + 1, (isGeneric ? tick : fullName.Length) - dot - 1);
        return FindType(module, fullName.Substring(0, Math.Max(dot, 0)), name, arity);
    }

    private static extern int CallingModule();

    private static extern int[] LoadedModules();

    private static extern object KeeperOf(int module);

    private static extern string NameOf(int module);

    private static extern bool HasEntryPoint(int module);

    private static extern Type[] TypesOf(int module);

    private static extern Type FindType(int module, string space, string name, ushort arity);
}
