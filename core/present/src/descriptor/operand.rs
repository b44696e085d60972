//! The matrix that one instruction reads from shared memory.

use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Descriptor, Major, Reader};

/// Of a row of A or a column of B, in an instruction that is not sparse.
const K_BITS: u64 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ElementType {
    pub name: &'static str,
    pub bits: u64,
    /// The bits that it takes in memory. If that is more, each chunk ends in padding.
    pub room: u64,
    /// If only one instruction has it.
    only: Option<Reader>,
}

impl ElementType {
    const fn new(name: &'static str, bits: u64, room: u64, only: Option<Reader>) -> Self {
        Self { name, bits, room, only }
    }

    pub const ALL: [Self; 12] = [
        Self::new("f16", 16, 16, None),
        Self::new("bf16", 16, 16, None),
        Self::new("tf32", 32, 32, None),
        Self::new("e4m3", 8, 8, None),
        Self::new("e5m2", 8, 8, None),
        Self::new("s8", 8, 8, None),
        Self::new("u8", 8, 8, None),
        Self::new("b1", 1, 1, Some(Reader::Wgmma)),
        Self::new("e2m3", 6, 8, Some(Reader::Tcgen05)),
        Self::new("e3m2", 6, 8, Some(Reader::Tcgen05)),
        Self::new("e2m1-padded", 4, 8, Some(Reader::Tcgen05)),
        Self::new("e2m1-packed", 4, 4, Some(Reader::Tcgen05)),
    ];

    /// How many a chunk holds.
    pub fn in_chunk(self) -> u64 {
        8 * CHUNK_BYTES / self.room
    }
}

/// Of an operand. A strip is a row of A or a column of B.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Element {
    pub strip: u64,
    pub k: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Operand {
    pub reader: Reader,
    pub side: Side,
    pub element: ElementType,
    pub major: Major,
    /// Its M or its N, in one block.
    pub strips: u64,
    /// As it is stored, which for a sparse A is half the instruction's.
    pub k: u64,
}

impl Operand {
    pub fn types(&self) -> Vec<ElementType> {
        let is_its = |one: &ElementType| one.only.is_none_or(|reader| reader == self.reader);
        ElementType::ALL.into_iter().filter(is_its).collect()
    }

    pub fn majors(&self) -> Vec<Major> {
        let can_transpose = match self.reader {
            Reader::Wgmma => self.element.bits == 16,
            Reader::Tcgen05 => self.element.bits >= 8,
        };
        [Major::K].into_iter().chain(can_transpose.then_some(Major::Mn)).collect()
    }

    pub fn strip_counts(&self) -> Vec<u64> {
        match (self.side, self.reader) {
            (Side::A, Reader::Wgmma) => vec![64],
            (Side::A, Reader::Tcgen05) => vec![32, 64, 128],
            (Side::B, _) => (8..=256).step_by(8).collect(),
        }
    }

    /// The usual one first. The B of a sparse instruction has twice as much.
    pub fn depths(&self) -> Vec<u64> {
        let ElementType { room, .. } = self.element;
        let (usual, can_be_sparse) = (K_BITS / room, self.side == Side::B && room > 1);
        let others = [(room == 4).then_some(96), can_be_sparse.then_some(2 * usual)];
        [usual].into_iter().chain(others.into_iter().flatten()).collect()
    }

    /// Replaces each choice that the ones before it do not allow.
    pub(super) fn settle(&mut self) {
        fn among<T: Copy + PartialEq>(wanted: T, allowed: &[T]) -> T {
            if allowed.contains(&wanted) { wanted } else { allowed[0] }
        }
        self.element = among(self.element, &self.types());
        self.major = among(self.major, &self.majors());
        self.k = among(self.k, &self.depths());
        if !self.strip_counts().contains(&self.strips) {
            self.strips = 64;
        }
    }

    /// Why the instruction cannot read it under this swizzle.
    pub fn refusal(&self, swizzle: Swizzle) -> Option<&'static str> {
        let is_transposed = self.major == Major::Mn;
        match (self.element.bits == 32, swizzle == Swizzle::B128Atom32) {
            (true, false) if is_transposed => {
                Some("A transposed `tf32` operand needs the swizzle `128B-atom32B`.")
            }
            (false, true) if is_transposed => {
                Some("Only `tf32` can be transposed under the swizzle `128B-atom32B`.")
            }
            _ => None,
        }
    }

    /// What a strip's number is called.
    pub fn axis(&self) -> &'static str {
        if self.side == Side::A { "m" } else { "n" }
    }

    /// The names of the major axis, and of the other.
    pub fn axes(&self) -> [&'static str; 2] {
        if self.major == Major::K { ["k", self.axis()] } else { [self.axis(), "k"] }
    }

    pub fn name(&self, Element { strip, k }: Element) -> String {
        format!("{} {strip}, k {k}", self.axis())
    }

    /// Its size along the major axis, and across it.
    pub fn extent(&self) -> [u64; 2] {
        self.along_and_across(Element { strip: self.strips, k: self.k })
    }

    /// One in so many along the major axis.
    pub fn elements(self, pace: u64) -> impl Iterator<Item = Element> {
        let [length, rows] = self.extent();
        let of_row = move |row| (0..length).step_by(pace as usize).map(move |along| [along, row]);
        (0..rows).flat_map(of_row).map(move |place| self.element_at(place))
    }

    /// The first element of each.
    pub fn chunks(self) -> impl Iterator<Item = Element> {
        self.elements(self.element.in_chunk())
    }

    /// An element's place along the axis on which neighbours in memory lie, and across it.
    pub fn along_and_across(&self, Element { strip, k }: Element) -> [u64; 2] {
        if self.major == Major::K { [k, strip] } else { [strip, k] }
    }

    /// The reverse of [`Self::along_and_across`].
    pub fn element_at(&self, [along, across]: [u64; 2]) -> Element {
        let [k, strip] = self.along_and_across(Element { strip: across, k: along });
        Element { strip, k }
    }

    /// Where the instruction reads the byte in which an element starts.
    pub fn address(&self, descriptor: &Descriptor, element: Element) -> u64 {
        let ([along, across], ElementType { bits, room, .. }) =
            (self.along_and_across(element), self.element);
        let within = along % self.element.in_chunk();
        let Element { strip, k } = self.element_at([along - within, across]);
        descriptor.address(self.major, room as u32, strip, k) + within * bits / 8
    }
}
