namespace System;

public delegate void Action();

public delegate void Action<in T>(T obj) where T : allows ref struct;

public delegate TResult Func<out TResult>() where TResult : allows ref struct;

public delegate TResult Func<in T, out TResult>(T arg) where T : allows ref struct where TResult : allows ref struct;

public delegate bool Predicate<in T>(T obj) where T : allows ref struct;

public delegate int Comparison<in T>(T x, T y) where T : allows ref struct;

public delegate TOutput Converter<in TInput, out TOutput>(TInput input);

public delegate void EventHandler(object sender, EventArgs e);

public delegate void EventHandler<in TEventArgs>(object sender, TEventArgs e);

public delegate void EventHandler<in TSender, in TEventArgs>(TSender sender, TEventArgs e);
