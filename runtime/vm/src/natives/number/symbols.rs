//! What a `NumberFormatInfo` says about signs, separators and patterns.

/// The settings of one of the formats `N`, `C` and `P`.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub point: &'a [u16],
    pub separator: &'a [u16],
    /// From the point outwards. The last repeats, unless it is zero.
    pub group_sizes: &'a [u16],
    pub places: usize,
    pub positive_pattern: usize,
    pub negative_pattern: usize,
}

#[derive(Clone, Copy)]
pub struct Symbols<'a> {
    pub minus: &'a [u16],
    pub plus: &'a [u16],
    pub nan: &'a [u16],
    pub infinity: &'a [u16],
    pub negative_infinity: &'a [u16],
    pub percent_sign: &'a [u16],
    pub per_mille_sign: &'a [u16],
    pub currency_sign: &'a [u16],
    pub number: Notation<'a>,
    pub currency: Notation<'a>,
    pub percent: Notation<'a>,
}

const fn widen<const N: usize>(text: &[u8; N]) -> [u16; N] {
    let mut units = [0; N];
    let mut index = 0;
    while index < N {
        units[index] = text[index] as u16;
        index += 1;
    }
    units
}

const PLAIN: Notation = Notation {
    point: &widen(b"."),
    separator: &widen(b","),
    group_sizes: &[3],
    places: 2,
    positive_pattern: 0,
    negative_pattern: 0,
};

pub const INVARIANT: Symbols = Symbols {
    minus: &widen(b"-"),
    plus: &widen(b"+"),
    nan: &widen(b"NaN"),
    infinity: &widen(b"Infinity"),
    negative_infinity: &widen(b"-Infinity"),
    percent_sign: &widen(b"%"),
    per_mille_sign: &['‰' as u16],
    currency_sign: &['¤' as u16],
    number: Notation { negative_pattern: 1, ..PLAIN },
    currency: PLAIN,
    percent: PLAIN,
};

impl<'a> Symbols<'a> {
    /// Runs `work` with the symbols that `NumberFormatInfo.Pack` wrote; none at all stands for the invariant culture.
    pub fn with<R>(packed: &'a [u16], work: impl FnOnce(&Symbols<'a>) -> R) -> R {
        if packed.is_empty() { work(&INVARIANT) } else { work(&Fields(packed).symbols()) }
    }
}

/// Texts, each after its length, and numbers.
struct Fields<'a>(&'a [u16]);

impl<'a> Fields<'a> {
    fn number(&mut self) -> usize {
        self.0.split_off_first().map_or(0, |&unit| unit.into())
    }

    fn text(&mut self) -> &'a [u16] {
        let length = self.number();
        self.0.split_off(..length).unwrap_or_default()
    }

    fn notation(&mut self) -> Notation<'a> {
        Notation {
            point: self.text(),
            separator: self.text(),
            group_sizes: self.text(),
            places: self.number(),
            positive_pattern: self.number(),
            negative_pattern: self.number(),
        }
    }

    fn symbols(mut self) -> Symbols<'a> {
        Symbols {
            minus: self.text(),
            plus: self.text(),
            nan: self.text(),
            infinity: self.text(),
            negative_infinity: self.text(),
            percent_sign: self.text(),
            per_mille_sign: self.text(),
            currency_sign: self.text(),
            number: self.notation(),
            currency: self.notation(),
            percent: self.notation(),
        }
    }
}

impl Notation<'_> {
    /// Whether a separator follows the digit that has `remaining` digits between it and the point.
    pub fn separates_at(&self, remaining: i64) -> bool {
        let mut boundary = 0;
        for &size in self.group_sizes {
            boundary += i64::from(size);
            if size == 0 || remaining <= boundary {
                return size != 0 && remaining == boundary;
            }
        }
        self.group_sizes.last().is_some_and(|&size| (remaining - boundary) % i64::from(size) == 0)
    }
}
