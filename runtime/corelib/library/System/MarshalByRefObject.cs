namespace System;

/// <summary>A base class from the days of remoting, which adds nothing.</summary>
public abstract class MarshalByRefObject;
