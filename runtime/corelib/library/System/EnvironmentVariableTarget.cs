namespace System;

/// <summary>Where an environment variable is kept. Only the process has any.</summary>
public enum EnvironmentVariableTarget
{
    Process,
    User,
    Machine,
}
