//! An instruction that is being taken apart.

use crate::{
    address::Space,
    bits::{mask, signed},
    code::CodeBuilder,
    float::{BF16, E4M3, E5M2, F16, F32, F64, Format, Rounding, TF32},
    order::{Order, Scope},
    program::Reg,
};
use ptx_explorer_ptx::{Element, InstructionName, Opcode, ScalarType, StateSpace, TypeKind};
use ptx_explorer_source::Code;

#[derive(Debug, Clone)]
pub enum Argument {
    Register(Reg),
    /// `d|p`
    Pair(Reg, Reg),
    Vector(Vec<Reg>),
    /// With a tensor's coordinates, if it has any.
    Address(Reg, Vec<Reg>),
}

/// A type that the simulator computes with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `pred` is one bit, and `b32` is unsigned.
    Integer(Integer),
    /// So many are packed into the register.
    Float(Format, u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Integer {
    pub bits: u32,
    pub signed: bool,
}

/// What stands round an operand of a video instruction, as in `-a.b0`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Selector<'a> {
    /// Without its dot, and empty if there is none.
    pub part: &'a str,
    pub is_negated: bool,
}

/// One instruction, whose operands are in registers already.
pub struct Decoder<'a> {
    pub name: InstructionName<'a>,
    /// Those that nobody has taken yet.
    modifiers: Vec<&'a str>,
    pub arguments: Vec<Argument>,
    /// One for each argument of a video instruction.
    pub selectors: Vec<Selector<'a>>,
}

impl Argument {
    pub fn register(&self) -> Option<Reg> {
        match self {
            Self::Register(register) => Some(*register),
            _ => None,
        }
    }

    /// Of a vector or a pair, or the one register.
    pub fn registers(&self) -> Option<Vec<Reg>> {
        match self {
            Self::Register(register) => Some(vec![*register]),
            Self::Pair(first, second) => Some(vec![*first, *second]),
            Self::Vector(registers) => Some(registers.clone()),
            Self::Address(..) => None,
        }
    }

    pub fn address(&self) -> Option<Reg> {
        match self {
            Self::Address(base, coordinates) if coordinates.is_empty() => Some(*base),
            _ => None,
        }
    }
}

impl Integer {
    pub const S32: Self = Self { bits: 32, signed: true };

    /// The sign bit, or zero for an unsigned type.
    #[inline]
    pub fn sign(self) -> u64 {
        u64::from(self.signed) << (self.bits - 1)
    }

    /// What a register holds, as an unsigned number that orders as the type does.
    #[inline]
    pub fn rank(self, register: u64) -> u64 {
        register & mask(self.bits) ^ self.sign()
    }

    /// What a register holds, extended to 64 bits.
    #[inline]
    pub fn extended(self, register: u64) -> u64 {
        self.rank(register).wrapping_sub(self.sign())
    }

    /// What a register holds, whatever lies above the type's bits.
    pub fn value(self, register: u64) -> i128 {
        if self.signed {
            signed(register, self.bits).into()
        } else {
            (register & mask(self.bits)).into()
        }
    }

    pub fn clamp(self, value: i128) -> i128 {
        let most = i128::from(mask(self.bits - u32::from(self.signed)));
        value.clamp(if self.signed { -most - 1 } else { 0 }, most)
    }
}

impl Kind {
    fn named(modifier: &str) -> Option<Self> {
        let ty = ScalarType::parse(modifier)?;
        let format = match (ty.element, ty.lanes) {
            (Element::F16, ..=2) => F16,
            (Element::Bf16, ..=2) => BF16,
            (Element::Tf32, ..=2) => TF32,
            (Element::F32, ..=2) => F32,
            (Element::F64, 1) => F64,
            (Element::E4m3, ..=2) => E4M3,
            (Element::E5m2, ..=2) => E5M2,
            (_, 1) => {
                let is_whole = match ty.kind() {
                    TypeKind::Predicate => true,
                    TypeKind::Float | TypeKind::ReducedFloat => false,
                    _ => (8..=64).contains(&ty.bits()),
                };
                let signed = ty.kind() == TypeKind::Signed;
                return is_whole.then_some(Self::Integer(Integer { bits: ty.bits(), signed }));
            }
            _ => return None,
        };
        Some(Self::Float(format, ty.lanes))
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Integer(integer) => integer.bits,
            Self::Float(TF32, _) => 32,
            Self::Float(format, lanes) => format.bits() * lanes,
        }
    }
}

impl<'a> Decoder<'a> {
    pub fn new(name: InstructionName<'a>, arguments: Vec<Argument>) -> Self {
        Self { name, modifiers: name.modifiers().collect(), arguments, selectors: Vec::new() }
    }

    pub fn opcode(&self) -> Opcode {
        self.name.opcode
    }

    pub fn is_understood(&self) -> bool {
        self.modifiers.is_empty()
    }

    pub fn ignore_modifiers(&mut self) {
        self.modifiers.clear();
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }

    pub fn is_on_floats(&self) -> bool {
        self.modifiers.iter().any(|word| matches!(Kind::named(word), Some(Kind::Float(..))))
    }

    /// Takes the first modifier that `read` has an answer for.
    pub fn find<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (at, found) =
            self.modifiers.iter().enumerate().find_map(|(at, word)| Some((at, read(word)?)))?;
        self.modifiers.remove(at);
        Some(found)
    }

    pub fn pick(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        self.find(|word| choices.iter().copied().find(|&choice| choice == word))
    }

    pub fn take(&mut self, modifier: &'static str) -> bool {
        self.pick(&[modifier]).is_some()
    }

    pub fn require(&mut self, modifier: &'static str) -> Option<()> {
        self.take(modifier).then_some(())
    }

    pub fn kind(&mut self) -> Option<Kind> {
        self.find(Kind::named)
    }

    pub fn integer(&mut self) -> Option<Integer> {
        match self.kind()? {
            Kind::Integer(integer) => Some(integer),
            Kind::Float(..) => None,
        }
    }

    /// An integer type with how many of it are packed into a register, such as `s16x2`.
    pub fn packed_integer(&mut self) -> Option<(Integer, u32)> {
        self.find(|word| {
            let ty = ScalarType::parse(word).filter(|ty| ty.is_integer() && ty.lanes > 1)?;
            let signed = ty.kind() == TypeKind::Signed;
            (ty.bits() == 32).then_some((Integer { bits: 32 / ty.lanes, signed }, ty.lanes))
        })
    }

    /// `suffix` is `i` for rounding to a whole number.
    pub fn rounding(&mut self, suffix: &str) -> Option<Rounding> {
        self.find(|word| match word.strip_suffix(suffix)? {
            "rn" => Some(Rounding::Nearest),
            "rna" => Some(Rounding::Away),
            "rz" => Some(Rounding::Zero),
            "rm" => Some(Rounding::Down),
            "rp" => Some(Rounding::Up),
            _ => None,
        })
    }

    pub fn space(&mut self) -> Space {
        let space = self.find(|word| match StateSpace::parse(word)? {
            StateSpace::Global => Some(Space::Global),
            StateSpace::Shared => Some(Space::Shared),
            StateSpace::ClusterShared => Some(Space::Cluster),
            StateSpace::Const => Some(Space::Constant),
            StateSpace::Local => Some(Space::Local),
            StateSpace::Param => Some(Space::Parameter),
            StateSpace::Reg | StateSpace::FunctionParam => None,
        });
        space.unwrap_or(Space::Generic)
    }

    /// `usual` is what the instruction has where it names no semantics, or no scope.
    pub fn order(&mut self, usual: Order) -> Order {
        let scope = match self.pick(&["cta", "cluster", "gpu", "gl", "sys"]) {
            Some("cta") => Scope::Block,
            Some("cluster") => Scope::Cluster,
            Some(_) => Scope::Gpu,
            None => usual.scope,
        };
        let Some(name) = self.pick(&["relaxed", "acquire", "release", "acq_rel", "sc"]) else {
            return Order { scope, ..usual };
        };
        let both = matches!(name, "acq_rel" | "sc");
        Order { acquire: both || name == "acquire", release: both || name == "release", scope }
    }

    /// Drops what only steers caches, with its operand.
    pub fn drop_cache_hints(&mut self) {
        if self.take("L2::cache_hint") {
            self.arguments.pop();
        }
        let is_hint = |word: &str| {
            word.starts_with("L1::")
                || word.starts_with("L2::")
                || ["ca", "cg", "cs", "lu", "cv", "wb", "wt", "weak"].contains(&word)
        };
        self.modifiers.retain(|word| !is_hint(word));
    }

    /// For an instruction of which no recording exists, where there is a `doubt` about its result.
    pub fn note_unrecorded(&self, code: &mut CodeBuilder, doubt: &str) {
        let message = format!("`{}` was not compared with a card, and {doubt}", self.name);
        code.note(Code::Unrecorded, message, "a GPU's result may differ");
    }

    /// For an instruction that is newer than the recordings, and whose result PTX defines.
    pub fn note_new(&self, code: &mut CodeBuilder) {
        code.follows_isa(&format!("`{}`", self.name));
    }

    /// All its operands, if there are `N` and each is one register.
    pub fn registers<const N: usize>(&self) -> Option<[Reg; N]> {
        self.arguments.iter().map(Argument::register).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The result and `count` sources, padded with the first.
    pub fn operands(&self, count: usize) -> Option<(Reg, [Reg; 3])> {
        let all = self.arguments.iter().map(Argument::register).collect::<Option<Vec<_>>>()?;
        (all.len() == count + 1)
            .then(|| (all[0], [1, 2, 3].map(|at| *all.get(at).unwrap_or(&all[1]))))
    }
}
