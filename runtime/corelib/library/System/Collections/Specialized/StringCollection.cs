using System.Collections.ObjectModel;

namespace System.Collections.Specialized;

/// <summary>A list of strings, from before generics.</summary>
public class StringCollection : Collection<string>
{
    public new int Add(string value) => ((IList)this).Add(value);

    public void AddRange(string[] value) => Array.ForEach(Throw.IfNull(value, "value"), base.Add);
}
