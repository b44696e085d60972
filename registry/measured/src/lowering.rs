//! Where each variant of an intrinsic lowers, and to what.

use crate::{Cell, Cells, Numbers, Template};
use serde::{Deserialize, Serialize};

/// The [`Variant::refusal`] of a variant on which LLVM dies with no message.
pub const CRASHES: &str = "LLVM crashes";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lowering {
    pub name: String,
    /// The flag and enum immediates: each combination of their values is a variant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// The numeric immediates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Hole>,
    /// The distinct sets of targets that the forms refer to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub supports: Vec<Cells>,
    /// The distinct lists of register widths that the forms refer to: one word for each operand,
    /// `-` where it is in no register.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub registers: Vec<String>,
    pub variants: Vec<Variant>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub operand: usize,
    pub values: Vec<i64>,
    /// Other values that LLVM was seen to refuse.
    #[serde(default, skip_serializing_if = "Numbers::is_empty")]
    pub refused: Numbers,
}

/// Values are signed, in the operand's width. One that is in neither set is unknown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hole {
    pub operand: usize,
    pub spelling: Spelling,
    pub lowers: Numbers,
    #[serde(default, skip_serializing_if = "Numbers::is_empty")]
    pub refused: Numbers,
}

/// How LLVM prints a number: cut to so many bits, then signed, unsigned, or as `0xffU`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    Signed(u8),
    Unsigned(u8),
    Hex(u8),
}

impl Spelling {
    pub fn spell(self, value: i64) -> String {
        let (Self::Signed(bits) | Self::Unsigned(bits) | Self::Hex(bits)) = self;
        let unused = 64 - u32::from(bits.clamp(1, 64));
        let top = value << unused;
        match self {
            Self::Signed(_) => (top >> unused).to_string(),
            Self::Unsigned(_) => (top.cast_unsigned() >> unused).to_string(),
            Self::Hex(_) => format!("{:#x}U", top.cast_unsigned() >> unused),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct VariantKey {
    /// A value for each of [`Lowering::choices`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<i64>,
    /// A type for each overload slot, spelt as in the name's suffix: `p3`, `v2f16`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<String>,
    /// Set only for a call that has a pointer which short pointers make narrower.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub short: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    #[serde(skip_serializing_if = "VariantKey::is_plain")]
    pub key: VariantKey,
    /// What it becomes, on disjoint sets of targets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<Form>,
    /// LLVM's reason, where it lowers on no target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    /// An index into [`Lowering::supports`].
    pub on: usize,
    /// An index into [`Lowering::registers`].
    pub regs: usize,
    pub ptx: Template,
    /// The operand or constant that the result is, where no instruction computes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result_is: Option<String>,
}

impl VariantKey {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Lowering {
    /// What `variant` becomes on a target that the release takes; `None` where LLVM refuses it.
    pub fn form<'a>(&self, variant: &'a Variant, cell: Cell) -> Option<&'a Form> {
        let holds = |form: &&Form| self.supports.get(form.on).is_some_and(|on| on.contains(cell));
        variant.forms.iter().find(holds)
    }

    /// The choice that an operand is, with its index.
    pub fn choice(&self, position: usize) -> Option<(usize, &Choice)> {
        self.choices.iter().enumerate().find(|(_, choice)| choice.operand == position)
    }

    pub fn hole(&self, position: usize) -> Option<&Hole> {
        self.holes.iter().find(|hole| hole.operand == position)
    }

    /// The position of each choice, with its value in a variant.
    pub fn chosen(&self, key: &VariantKey) -> impl Iterator<Item = (usize, i64)> {
        self.choices.iter().map(|choice| choice.operand).zip(key.values.iter().copied())
    }

    /// Whether any variant lowers there.
    pub fn lowers_on(&self, cell: Cell) -> bool {
        self.supports.iter().any(|on| on.contains(cell))
    }

    /// The width of the register that holds an operand in `form`: `b16`, `pred`.
    pub fn register(&self, form: &Form, position: usize) -> Option<&str> {
        self.registers.get(form.regs)?.split(' ').nth(position).filter(|&width| width != "-")
    }
}
