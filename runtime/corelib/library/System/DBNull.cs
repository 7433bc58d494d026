namespace System;

/// <summary>Stands for a value that is not there, such as the default of a required parameter.</summary>
public sealed class DBNull
{
    public static readonly DBNull Value = new DBNull();

    private DBNull()
    {
    }

    public override string ToString() => "";
}
