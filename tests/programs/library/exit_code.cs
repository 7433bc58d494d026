// The exit code is the status of a Main without a result, as the last foreground thread leaves it: here zero.
Console.WriteLine(Environment.ExitCode);
Environment.ExitCode = 3;
new Thread(() =>
{
    Thread.Sleep(20);
    Console.WriteLine(Environment.ExitCode);
    Environment.ExitCode = 0;
}).Start();
