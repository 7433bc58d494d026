namespace System.Diagnostics.CodeAnalysis;

/// <summary>Silences an analyser's rule.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class SuppressMessageAttribute : Attribute
{
    public SuppressMessageAttribute(string category, string checkId)
    {
        Category = category;
        CheckId = checkId;
    }

    public string Category { get; }

    public string CheckId { get; }

    public string Justification { get; set; }

    public string MessageId { get; set; }

    public string Scope { get; set; }

    public string Target { get; set; }
}
