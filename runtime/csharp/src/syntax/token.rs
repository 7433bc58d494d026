//! The words and punctuation of C#.

use claret_il::{TypeId, core};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Which contextual keyword an identifier spells, if it is written with no `@` and no escape.
    pub word: Word,
    pub start: u32,
    pub end: u32,
    /// For an opening bracket, the index of the token that closes it, or of the end of the file; for a closing
    /// one, how many commas stand directly inside. For a literal or an interpolation's text or format, the index of its
    /// value. For an identifier, see [`AS_WRITTEN`].
    pub link: u32,
}

/// The link of an identifier whose name is its text. Any other link is an index into the table of escaped names.
pub const AS_WRITTEN: u32 = u32::MAX;

macro_rules! spelled {
    (
        $(#[$doc:meta])* $name:ident {
            $($(#[$plain_doc:meta])* $plain:ident,)* ;
            $($variant:ident = $text:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$plain_doc])* $plain,)* $($variant,)* }

        impl $name {
            pub fn from_text(text: &[u8]) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// How it is spelt; empty if that varies.
            pub fn text(self) -> &'static str {
                let bytes: &[u8] = match self {
                    $(Self::$variant => $text,)*
                    _ => b"",
                };
                str::from_utf8(bytes).unwrap_or_default()
            }
        }
    };
}

spelled! {
    /// `>` is always a token of its own, since it may close type arguments; the parser joins `>>` and `>>=`.
    TokenKind {
        EndOfFile, Identifier, Literal,
        /// An interpolated string is its start, any number of texts and holes, and its end.
        InterpolationStart, InterpolationText, InterpolationEnd,
        /// A hole is its start, ordinary tokens, perhaps a format, and its end.
        HoleStart, HoleFormat, HoleEnd,
        ;
        OpenParen = b"(", CloseParen = b")", OpenBracket = b"[", CloseBracket = b"]", OpenBrace = b"{",
        CloseBrace = b"}", Comma = b",", Semicolon = b";", Colon = b":", ColonColon = b"::", Dot = b".",
        DotDot = b"..", Question = b"?", Coalesce = b"??", CoalesceAssign = b"??=", FatArrow = b"=>", Arrow = b"->",
        Plus = b"+", Minus = b"-", Star = b"*", Slash = b"/", Percent = b"%", Ampersand = b"&", Bar = b"|",
        Caret = b"^", Bang = b"!", Tilde = b"~", Less = b"<", Greater = b">", LessEqual = b"<=",
        GreaterEqual = b">=", EqualEqual = b"==", NotEqual = b"!=", AndAnd = b"&&", OrOr = b"||", PlusPlus = b"++",
        MinusMinus = b"--", ShiftLeft = b"<<", Assign = b"=", PlusAssign = b"+=", MinusAssign = b"-=",
        StarAssign = b"*=", SlashAssign = b"/=", PercentAssign = b"%=", AmpersandAssign = b"&=", BarAssign = b"|=",
        CaretAssign = b"^=", ShiftLeftAssign = b"<<=",
        Abstract = b"abstract", As = b"as", Base = b"base", Bool = b"bool", Break = b"break", Byte = b"byte",
        Case = b"case", Catch = b"catch", Char = b"char", Checked = b"checked", Class = b"class", Const = b"const",
        Continue = b"continue", Decimal = b"decimal", Default = b"default", Delegate = b"delegate", Do = b"do",
        Double = b"double", Else = b"else", Enum = b"enum", Event = b"event", Explicit = b"explicit",
        Extern = b"extern", False = b"false", Finally = b"finally", Fixed = b"fixed", Float = b"float", For = b"for",
        ForEach = b"foreach", Goto = b"goto", If = b"if", Implicit = b"implicit", In = b"in", Int = b"int",
        Interface = b"interface", Internal = b"internal", Is = b"is", Lock = b"lock", Long = b"long",
        Namespace = b"namespace", New = b"new", Null = b"null", Object = b"object", Operator = b"operator",
        Out = b"out", Override = b"override", Params = b"params", Private = b"private", Protected = b"protected",
        Public = b"public", Readonly = b"readonly", Ref = b"ref", Return = b"return", SByte = b"sbyte",
        Sealed = b"sealed", Short = b"short", SizeOf = b"sizeof", StackAlloc = b"stackalloc", Static = b"static",
        String = b"string", Struct = b"struct", Switch = b"switch", This = b"this", Throw = b"throw", True = b"true",
        Try = b"try", TypeOf = b"typeof", UInt = b"uint", ULong = b"ulong", Unchecked = b"unchecked",
        Unsafe = b"unsafe", UShort = b"ushort", Using = b"using", Virtual = b"virtual", Void = b"void",
        Volatile = b"volatile", While = b"while",
    }
}

spelled! {
    /// An identifier that is a keyword in some places.
    Word {
        None,
        ;
        Add = b"add", Alias = b"alias", Allows = b"allows", And = b"and", Async = b"async", Await = b"await",
        Extension = b"extension", Field = b"field", File = b"file", Get = b"get", Global = b"global", Init = b"init",
        NameOf = b"nameof", Not = b"not", NotNull = b"notnull", Or = b"or", Partial = b"partial", Record = b"record",
        Remove = b"remove", Required = b"required", Scoped = b"scoped", Set = b"set", Underscore = b"_",
        Unmanaged = b"unmanaged", Var = b"var", When = b"when", With = b"with", Yield = b"yield",
        Ascending = b"ascending", By = b"by", Descending = b"descending", Equals = b"equals", From = b"from",
        Group = b"group", Into = b"into", Join = b"join", Let = b"let", On = b"on", OrderBy = b"orderby",
        Select = b"select", Where = b"where",
    }
}

impl Word {
    /// Whether the word is reserved inside a query expression. Those are listed last.
    pub fn is_query_keyword(self) -> bool {
        self >= Word::Ascending
    }
}

impl TokenKind {
    /// Keywords are listed last.
    pub fn is_keyword(self) -> bool {
        self >= TokenKind::Abstract
    }

    /// The type that this keyword names.
    pub fn predefined_type(self) -> Option<TypeId> {
        Some(match self {
            Self::Bool => core::BOOLEAN,
            Self::Char => core::CHAR,
            Self::SByte => core::SBYTE,
            Self::Byte => core::BYTE,
            Self::Short => core::INT16,
            Self::UShort => core::UINT16,
            Self::Int => core::INT32,
            Self::UInt => core::UINT32,
            Self::Long => core::INT64,
            Self::ULong => core::UINT64,
            Self::Float => core::SINGLE,
            Self::Double => core::DOUBLE,
            Self::Decimal => core::DECIMAL,
            Self::Object => core::OBJECT,
            Self::String => core::STRING,
            Self::Void => core::VOID,
            _ => return None,
        })
    }

    /// The token that closes this one.
    pub fn closer(self) -> Option<TokenKind> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::HoleStart => Some(Self::HoleEnd),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace | Self::HoleEnd)
    }

    pub fn starts_expression(self) -> bool {
        use TokenKind::*;
        matches!(self, Identifier | Literal | InterpolationStart | OpenParen | OpenBracket | True | False | Null)
            || matches!(self, Plus | Minus | Bang | Tilde | Caret | PlusPlus | MinusMinus | DotDot)
            || matches!(self, This | Base | New | TypeOf | SizeOf | Default | Checked | Unchecked | Delegate)
            || matches!(self, StackAlloc | Throw | Ref | Static)
            || self.predefined_type().is_some()
    }
}
