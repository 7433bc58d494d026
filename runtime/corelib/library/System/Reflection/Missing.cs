namespace System.Reflection;

/// <summary>As an argument, asks for the parameter's default.</summary>
public sealed class Missing
{
    public static readonly Missing Value = new Missing();

    private Missing()
    {
    }
}
