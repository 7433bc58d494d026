namespace System.Text.Unicode;

/// <summary>The blocks of the most widely used scripts.</summary>
public static class UnicodeRanges
{
    public static UnicodeRange None => new(0, 0);
    public static UnicodeRange BasicLatin => UnicodeRange.Create('\u0000', '\u007F');
    public static UnicodeRange Latin1Supplement => UnicodeRange.Create('\u0080', '\u00FF');
    public static UnicodeRange LatinExtendedA => UnicodeRange.Create('\u0100', '\u017F');
    public static UnicodeRange LatinExtendedB => UnicodeRange.Create('\u0180', '\u024F');
    public static UnicodeRange GreekandCoptic => UnicodeRange.Create('\u0370', '\u03FF');
    public static UnicodeRange Cyrillic => UnicodeRange.Create('\u0400', '\u04FF');
    public static UnicodeRange Hebrew => UnicodeRange.Create('\u0590', '\u05FF');
    public static UnicodeRange Arabic => UnicodeRange.Create('\u0600', '\u06FF');
    public static UnicodeRange Devanagari => UnicodeRange.Create('\u0900', '\u097F');
    public static UnicodeRange Thai => UnicodeRange.Create('\u0E00', '\u0E7F');
    public static UnicodeRange GeneralPunctuation => UnicodeRange.Create('\u2000', '\u206F');
    public static UnicodeRange CurrencySymbols => UnicodeRange.Create('\u20A0', '\u20CF');
    public static UnicodeRange CjkSymbolsandPunctuation => UnicodeRange.Create('\u3000', '\u303F');
    public static UnicodeRange Hiragana => UnicodeRange.Create('\u3040', '\u309F');
    public static UnicodeRange Katakana => UnicodeRange.Create('\u30A0', '\u30FF');
    public static UnicodeRange CjkUnifiedIdeographs => UnicodeRange.Create('\u4E00', '\u9FFF');
    public static UnicodeRange HangulSyllables => UnicodeRange.Create('\uAC00', '\uD7AF');
    public static UnicodeRange All => UnicodeRange.Create('\u0000', '\uFFFF');
}
