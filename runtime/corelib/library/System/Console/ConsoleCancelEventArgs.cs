namespace System;

public delegate void ConsoleCancelEventHandler(object sender, ConsoleCancelEventArgs e);

/// <summary>Lets a handler keep an interrupt from ending the program.</summary>
public sealed class ConsoleCancelEventArgs : EventArgs
{
    private ConsoleCancelEventArgs()
    {
    }

    public bool Cancel { get; set; }
}
