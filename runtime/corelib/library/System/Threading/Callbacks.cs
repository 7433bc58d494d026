namespace System.Threading;

public delegate void ContextCallback(object state);

public delegate void SendOrPostCallback(object state);

public delegate void TimerCallback(object state);

public delegate void WaitCallback(object state);
