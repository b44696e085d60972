//! What the name of an `mma`, a `wmma.mma` or a `wgmma.mma_async` says.

use super::types::{Input, Scale, Sparsity, Sum};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Mma,
    Wmma,
    Wgmma,
}

/// A is M × K, and B is K × N.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub m: usize,
    pub n: usize,
    pub k: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scaling {
    pub scale: Scale,
    /// Along K.
    pub blocks: usize,
}

/// An instruction that computes `D = A·B + C`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Product {
    pub family: Family,
    pub shape: Shape,
    pub a: Input,
    pub b: Input,
    pub c: Sum,
    pub d: Sum,
    /// What an element of A or B takes, with its padding.
    pub bits: u32,
    /// Whether A and B are `.row`. That matters only to `m8n8k4` on 16-bit elements.
    pub by_rows: [bool; 2],
    pub sparsity: Option<Sparsity>,
    /// The two places in a group of metadata must ascend.
    pub is_ordered: bool,
    pub scaling: Option<Scaling>,
    pub saturates: bool,
    /// It counts the bits that differ, and not those that both have.
    pub xors: bool,
}

/// The modifiers that say how the types and the shape are to be read.
#[derive(Default)]
struct Modifiers<'m> {
    shape: Option<Shape>,
    types: Vec<&'m str>,
    by_rows: Vec<bool>,
    scale: Option<Scale>,
    blocks: Option<usize>,
}

impl Shape {
    /// Of a modifier such as `m16n8k16`.
    pub fn parse(modifier: &str) -> Option<Self> {
        let (m, rest) = modifier.strip_prefix('m')?.split_once('n')?;
        let (n, k) = rest.split_once('k')?;
        let extent = |digits: &str| digits.parse().ok().filter(|it| (1..=256).contains(it));
        Some(Self { m: extent(m)?, n: extent(n)?, k: extent(k)? })
    }

    /// Whether `wmma` has it, for elements of A and B with so many bits.
    pub fn suits_wmma(self, bits: u32) -> bool {
        matches!(
            (self.m, self.n, self.k, bits),
            (16, 16, 16, 8 | 16)
                | (32, 8, 16, 8 | 16)
                | (8, 32, 16, 8 | 16)
                | (16, 16, 8, 32)
                | (8, 8, 4, 64)
                | (8, 8, 32, 4)
                | (8, 8, 128, 1)
        )
    }
}

impl<'m> Modifiers<'m> {
    /// `None` if one is not known.
    fn sort(modifiers: impl Iterator<Item = &'m str>) -> Option<Self> {
        let mut sorted = Self::default();
        for word in modifiers {
            match word {
                "sync" | "aligned" | "mma" | "mma_async" | "sp" | "sp::ordered_metadata" => {}
                "block_scale" | "satfinite" | "and" | "xor" | "popc" => {}
                "rn" | "rz" | "rm" | "rp" => {}
                "row" | "col" => sorted.by_rows.push(word == "row"),
                "scale_vec::1X" => sorted.blocks = Some(1),
                "scale_vec::2X" => sorted.blocks = Some(2),
                "scale_vec::4X" => sorted.blocks = Some(4),
                "ue8m0" | "ue4m3" => sorted.scale = Scale::parse(word),
                _ if word.starts_with("kind::") => {}
                _ if Input::parse(word).is_some() || Sum::parse(word).is_some() => {
                    sorted.types.push(word);
                }
                _ => sorted.shape = Some(Shape::parse(word)?),
            }
        }
        Some(sorted)
    }
}

impl Product {
    /// From a name with all its modifiers. `None` for a shape or a type that has no layout.
    pub fn parse(name: &str) -> Option<Self> {
        let (opcode, modifiers) = name.split_once('.')?;
        let has = |modifier| modifiers.split('.').any(|word| word == modifier);
        let family = match opcode {
            "mma" => Family::Mma,
            "wmma" if has("mma") => Family::Wmma,
            "wgmma" if has("mma_async") => Family::Wgmma,
            _ => return None,
        };
        let sorted = Modifiers::sort(modifiers.split('.'))?;
        let [d, a, b, c] = match (family, &sorted.types[..]) {
            (Family::Mma | Family::Wmma, &[d, a, b, c]) => [d, a, b, c],
            (Family::Wmma, &[d, c]) => [d, "f16", "f16", c],
            (Family::Wgmma, &[d, a, b]) => [d, a, b, d],
            _ => return None,
        };
        let by_rows = match (family, &sorted.by_rows[..]) {
            (Family::Wgmma, []) => [true, false],
            (Family::Mma | Family::Wmma, &[a, b]) => [a, b],
            _ => return None,
        };
        let is_packed = has("kind::mxf4") || has("kind::mxf4nvf4");
        let padded = |input: Input| match input {
            Input::E3m2 | Input::E2m3 => 8,
            Input::E2m1 if !is_packed => 8,
            _ => input.bits(),
        };
        let (a, b) = (Input::parse(a)?, Input::parse(b)?);
        let blocks = sorted.blocks.unwrap_or(if is_packed { 2 } else { 1 });
        let is_ordered = has("sp::ordered_metadata");
        let product = Self {
            family,
            shape: sorted.shape?,
            a,
            b,
            c: Sum::parse(c)?,
            d: Sum::parse(d)?,
            bits: padded(a),
            by_rows,
            sparsity: (has("sp") || is_ordered).then(|| Sparsity::of(padded(a))),
            is_ordered,
            scaling: sorted.scale.map(|scale| Scaling { scale, blocks }),
            saturates: has("satfinite"),
            xors: has("xor"),
        };
        let fits = padded(a) == padded(b)
            && has("block_scale") == product.scaling.is_some()
            && (has("xor") || has("and")) == (a == Input::B1);
        (fits && product.has_its_types() && product.has_its_shape()).then_some(product)
    }

    fn has_its_types(&self) -> bool {
        let Self { a, b, c, d, .. } = *self;
        let may_mix = self.family == Family::Wmma || self.is_four_products() && d == Sum::F32;
        let may_scale = self.family == Family::Mma && self.bits <= 8 && d == Sum::F32;
        let may_be_sparse = self.family != Family::Wmma && (4..=32).contains(&self.bits);
        [a, b].iter().all(|input| input.sums_in(c) && input.sums_in(d))
            && (a == b || self.bits <= 8)
            && (c == d || may_mix)
            && (self.scaling.is_none() || may_scale)
            && (self.sparsity.is_none() || may_be_sparse)
    }

    fn has_its_shape(&self) -> bool {
        let Shape { m, n, k } = self.shape;
        let row_bits = self.stored_depth() * self.bits as usize;
        match self.family {
            _ if !k.is_power_of_two() => false,
            Family::Wmma => self.shape.suits_wmma(self.bits),
            Family::Wgmma => m == 64 && n % 8 == 0 && row_bits == 256 && self.bits < 64,
            Family::Mma if self.is_four_products() => self.sparsity.is_none(),
            Family::Mma if n != 8 || self.by_rows != [true, false] => false,
            Family::Mma if self.a == Input::F64 => matches!((m, k), (8, 4) | (16, 4 | 8 | 16)),
            Family::Mma if m == 8 => {
                self.a.is_integer() && self.sparsity.is_none() && row_bits == 128
            }
            Family::Mma => m == 16 && matches!(row_bits, 128 | 256),
        }
    }

    /// Volta's `m8n8k4`, in which each eight lanes compute a product of their own.
    pub fn is_four_products(&self) -> bool {
        self.family == Family::Mma && self.shape == Shape { m: 8, n: 8, k: 4 } && self.bits == 16
    }

    /// How many products it computes side by side.
    pub fn matrices(&self) -> usize {
        if self.is_four_products() { 4 } else { 1 }
    }

    /// The elements of a row of A that are stored.
    pub fn stored_depth(&self) -> usize {
        if self.sparsity.is_some() { self.shape.k / 2 } else { self.shape.k }
    }
}
