namespace System.Threading;

/// <summary>What a thread runs.</summary>
public delegate void ThreadStart();

/// <summary>What a thread runs, given what it was started with.</summary>
public delegate void ParameterizedThreadStart(object obj);
