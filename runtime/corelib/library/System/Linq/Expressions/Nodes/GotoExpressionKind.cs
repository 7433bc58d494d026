namespace System.Linq.Expressions;

/// <summary>What a jump stands for. It changes only how the jump is printed.</summary>
public enum GotoExpressionKind
{
    Goto,
    Return,
    Break,
    Continue,
}
