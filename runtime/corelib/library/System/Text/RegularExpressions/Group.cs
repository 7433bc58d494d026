using System.Collections.Generic;

namespace System.Text.RegularExpressions;

/// <summary>What a group matched. As a capture it is its last.</summary>
public class Group : Capture
{
    private protected readonly RegexRunner.CaptureRecord[] records;
    private readonly int latest;

    internal Group(
        string name, string text, RegexRunner.CaptureRecord[] records, int latest) : base(text, records[latest])
    {
        Name = name;
        this.records = records;
        this.latest = latest;
    }

    public string Name { get; }

    public bool Success => latest != 0;

    public CaptureCollection Captures => field ??= new CaptureCollection(AllCaptures());

    private List<Capture> AllCaptures()
    {
        var captures = new List<Capture>();
        for (int record = latest; record != 0; record = records[record].Previous)
        {
            captures.Add(record == latest ? this : new Capture(Text, records[record]));
        }

        captures.Reverse();
        return captures;
    }
}
