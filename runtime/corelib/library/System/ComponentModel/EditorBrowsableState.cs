namespace System.ComponentModel;

/// <summary>When an editor offers a member.</summary>
public enum EditorBrowsableState
{
    Always,
    Never,
    Advanced,
}
