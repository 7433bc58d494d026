// A trace runs from the throw to the catch; a rethrow adds to it, and a new throw starts it again.
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(int code, ref string text) => throw new FormatException();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Pass<T>(bool keep)
    {
        string text = null;
        try
        {
            Fail(1, ref text);
        }
        catch (FormatException exception)
        {
            if (keep)
            {
                throw;
            }

            throw exception;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Exception Catch(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception exception)
        {
            return exception;
        }
    }

    static void Show(Exception exception)
    {
        var frames = exception.StackTrace.Split('\n').Where(line => line.Contains("Fail") || line.Contains("Pass"));
        Console.WriteLine(string.Join(" <", frames.Select(line => line.Split(" in ")[0].Trim()).Distinct()));
    }

    static void Main()
    {
        Console.WriteLine(new Exception().StackTrace == null);
        Show(Catch(() => Pass<int>(true)));
        Show(Catch(() => Pass<int>(false)));
        var captured = ExceptionDispatchInfo.Capture(Catch(() => Pass<int>(true)));
        Show(Catch(captured.Throw));
        Console.WriteLine(new InvalidOperationException("outer", new FormatException("inner")));
    }
}
