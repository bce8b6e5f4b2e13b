//! One definition for each parameter. A field states its doc comment, default and range once;
//! validation, `--set`, the panel's sliders and the reference page all read it from here.

use std::fmt;

use crate::core::fold;

/// The values that a number may take.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// The useful part of the range, which a slider spans.
    pub slider: Option<(f64, f64)>,
    pub unit: Unit,
}

/// What a number measures. Where that is in the tank's own units, a slider's ends count in cells and steps,
/// so that they suit any tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// The same in every scene, such as "°". A plain number has "".
    Fixed(&'static str),
    Cells,
    Length,
    /// The time that a wave takes to cross a cell.
    Crossings,
    /// Both are one over that.
    CyclesACrossing,
    PerCrossing,
    CellsAStep,
}

/// Any number from `min` to `max`.
pub const fn between(min: f64, max: f64) -> Range {
    Range { min, max, whole: false, slider: None, unit: Unit::Fixed("") }
}

/// Any whole number from `min` to `max`.
pub const fn whole(min: u32, max: u32) -> Range {
    Range { whole: true, ..between(min as f64, max as f64) }
}

/// Lengths stop here so that their squares and products still fit a 32-bit float.
pub const COORDINATE: Range = between(-1e9, 1e9);
pub const LENGTH: Range = between(1e-9, 1e9);

impl Range {
    pub const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some((min, max)), ..self }
    }

    pub const fn counted_in(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub const fn named(self, unit: &'static str) -> Self {
        self.counted_in(Unit::Fixed(unit))
    }

    pub fn contains(&self, number: f64) -> bool {
        (self.min..=self.max).contains(&number) && (!self.whole || number.fract() == 0.0)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let show = |x: f64| match x.abs() {
            size if size >= 1e6 && !self.whole || (size > 0.0 && size < 1e-3) => format!("{x:e}"),
            _ => x.to_string(),
        };
        write!(f, "from {} to {}", show(self.min), show(self.max))
    }
}

/// For keys where 0 asks for a value to be picked.
pub fn set_or(value: f64, picked: f64) -> f64 {
    if value > 0.0 { value } else { picked }
}

pub const MAX_POINTS: usize = 10_000;

/// What a key holds.
#[derive(Clone, Debug)]
pub enum Kind {
    Number(Range),
    /// So many numbers, each in the range.
    Vector(usize, Range),
    /// From one to so many numbers.
    Series(usize, Range),
    /// Three numbers, or one that stands for all three.
    Scale,
    /// Linear RGB up to this value, or sRGB as `"#rrggbb"`.
    Color(f64),
    /// Any number of pairs of coordinates.
    Points,
    Switch,
    Text,
    /// So many of another kind, as a triangle's vertices or a matrix's rows.
    Several(usize, &'static Kind),
    /// A path, relative to the file that names it, or one of these built-in names.
    File(&'static [&'static str]),
    Choice(&'static [&'static str]),
    Table(&'static [Field]),
    /// A table whose keys all take one kind, or one value that stands for them all.
    OneOrEach(&'static [Field]),
    List(&'static [Field]),
    /// Scene keys with other values for them.
    Changes,
}

impl Kind {
    /// Whether a row of the panel can set it.
    pub fn has_widget(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Number(_) | Vector(..) | Scale | Color(_) | Switch | Choice(_) | OneOrEach(_)
        )
    }

    /// What it takes, where it is given one value.
    pub fn as_one(&self) -> &Self {
        if let Self::OneOrEach(fields) = self { &fields[0].kind } else { self }
    }
}

impl From<Range> for Kind {
    fn from(range: Range) -> Self {
        Self::Number(range)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = |range: &Range| if range.whole { "whole number" } else { "number" };
        match self {
            Self::Number(range) => write!(f, "a {} {range}", noun(range)),
            Self::Vector(count, range) => write!(f, "a list of {count} {}s {range}", noun(range)),
            Self::Series(most, range) => write!(f, "a list of 1 to {most} numbers {range}"),
            Self::OneOrEach(fields) => {
                let names = Vec::from_iter(fields.iter().map(|field| field.name)).join(", ");
                write!(f, "{}, or a table of those for {names}", self.as_one())
            }
            Self::Scale => {
                write!(f, "one number or a list of 3, of either sign and a size {LENGTH}")
            }
            Self::Color(max) => {
                write!(f, "a list of 3 numbers {}, or \"#rrggbb\"", between(0.0, *max))
            }
            Self::Points => write!(f, "a list of at most {MAX_POINTS} pairs such as [0, 5]"),
            Self::Switch => write!(f, "true or false"),
            Self::Text => write!(f, "text in quotes"),
            Self::Several(count, part) => write!(f, "a list of {count} entries, each {part}"),
            Self::File([]) => write!(f, "a file name in quotes"),
            Self::File(names) => write!(f, "a file name in quotes, or {}", Self::Choice(names)),
            Self::Choice(names) => write!(f, "one of \"{}\"", names.join("\", \"")),
            Self::Table(_) => write!(f, "a table of keys"),
            Self::List(_) => write!(f, "a list of tables"),
            Self::Changes => write!(f, "a table of keys and values"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    /// What the panel calls it.
    pub label: String,
    pub doc: &'static str,
    pub kind: Kind,
    /// The default, or `None` for a key that may be left unset.
    pub default: Option<toml::Value>,
}

/// `steps_per_second` as "Steps per second".
pub fn in_words(name: &str) -> String {
    let spaced = name.replace('_', " ").replace("color", "colour");
    spaced[..1].to_uppercase() + &spaced[1..]
}

/// The field that a dotted key such as `objects.0.color` ends in.
pub fn field_at(fields: &'static [Field], key: &str) -> Option<&'static Field> {
    let (name, rest) = key.split_once('.').unwrap_or((key, ""));
    let field = fields.iter().find(|field| field.name == name)?;
    match field.kind {
        _ if rest.is_empty() => Some(field),
        Kind::Table(fields) | Kind::OneOrEach(fields) => field_at(fields, rest),
        Kind::List(fields) => field_at(fields, rest.split_once('.')?.1),
        _ => None,
    }
}

/// The setting that a typed key names, and what it holds. One number of a vector counts as a setting too.
pub fn setting_at(fields: &'static [Field], key: &str) -> Option<(&'static Field, Kind)> {
    let key = fold(key);
    if let Some(field) = field_at(fields, &key) {
        return Some((field, field.kind.clone())).filter(|(_, kind)| kind.has_widget());
    }
    let (whole, part) = key.rsplit_once('.')?;
    let (field, kind) = match field_at(fields, whole) {
        Some(field) => (field, field.kind.clone()),
        None => setting_at(fields, whole)?,
    };
    let part = part.parse::<usize>().ok()?;
    match kind {
        Kind::Vector(count, range) | Kind::Series(count, range) if part < count => {
            Some((field, range.into()))
        }
        Kind::Several(count, kind) if part < count => Some((field, kind.clone())),
        Kind::Scale if part < 3 => Some((field, LENGTH.slider(0.1, 3.0).into())),
        _ => None,
    }
}

/// Declares a table of settings: `name: Type = default => kind,` for each key. Where the name is
/// not plain words, `name as "Label": Type` says what the panel calls it.
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $table:ident {
        $($(#[doc = $doc:literal])+ $name:ident $(as $label:literal)?: $type:ty = $default:expr => $kind:expr,)+
    }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        $(#[$meta])*
        pub struct $table {
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl $crate::scene::Key<$table> {
            $(pub fn $name(&self) -> $crate::scene::Key<$type> {
                self.child(stringify!($name))
            })+
        }

        impl $table {
            /// Takes one field from `other`, by name.
            pub fn take_field(&mut self, name: &str, other: &mut Self) {
                match name {
                    $(stringify!($name) => std::mem::swap(&mut self.$name, &mut other.$name),)+
                    _ => {}
                }
            }

            pub fn fields() -> &'static [$crate::scene::schema::Field] {
                use $crate::scene::schema::Field;
                static FIELDS: std::sync::LazyLock<Vec<Field>> = std::sync::LazyLock::new(|| {
                    let defaults = $table::default();
                    vec![$(Field {
                        name: stringify!($name),
                        label: $crate::scene::schema::in_words([$($label,)? stringify!($name)][0]),
                        doc: concat!($($doc),+).trim(),
                        kind: $kind.into(),
                        default: toml::Value::try_from(&defaults.$name).ok(),
                    },)+]
                });
                &FIELDS
            }
        }
    };
}

/// Declares the words that a key may take: `Variant = "word",` for each.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $choice:ident { $($variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $choice {
            $(#[serde(rename = $word)] $variant,)+
        }

        /// The first word.
        impl Default for $choice {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $choice {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const KIND: $crate::scene::schema::Kind =
                $crate::scene::schema::Kind::Choice(&[$($word,)+]);

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}

pub(crate) use choice;
pub(crate) use settings;
