//! Finds the type of some bits, by the instructions that they come from and go to.

use super::{
    graph::{Graph, Node, SHARED, Step},
    origins::{Access, Origins},
};
use crate::Element;
use ptx_explorer_ptx::{self as ptx, ScalarType, TypeKind};
use std::collections::{HashMap, HashSet};

pub struct Types {
    /// For each node, those to which its bits go, and those from which they come.
    neighbours: [HashMap<Node, Vec<Node>>; 2],
    typed: HashMap<Node, Vec<Element>>,
    /// The contents of shared memory and of each buffer.
    memories: HashSet<Node>,
}

/// The type of a buffer that holds values of a type of PTX. Plain bits have none.
fn element_of(element: ptx::Element) -> Option<Element> {
    let ty = ScalarType { element, lanes: 1 };
    match (ty.kind(), element) {
        (TypeKind::Bits | TypeKind::Predicate, _) => None,
        (_, ptx::Element::Tf32) => Some(Element::F32),
        (_, ptx::Element::Ue4m3) => Element::named("e4m3"),
        (TypeKind::Signed, _) => Element::named(&format!("i{}", ty.bits())).or(Some(Element::U8)),
        _ => Element::named(&ty.to_string()).or(Some(Element::U8)),
    }
}

impl Types {
    pub fn new(graph: &Graph, origins: &Origins) -> Self {
        let kept = graph.steps.iter().filter_map(|step| match *step {
            Step::Copy { to, from } | Step::Shift { to, from } => Some((from, to)),
            _ => None,
        });
        let [mut forward, mut back] = [HashMap::<_, Vec<_>>::new(), HashMap::new()];
        for (from, to) in kept.chain(origins.moves.iter().copied()) {
            forward.entry(from).or_default().push(to);
            back.entry(to).or_default().push(from);
        }
        let (sums, are_whole) = &graph.sums;
        let sum = if *are_whole { ptx::Element::S32 } else { ptx::Element::F32 };
        let mut typed = HashMap::<_, Vec<_>>::new();
        for (node, element) in graph.typed.iter().copied().chain(sums.iter().map(|&it| (it, sum))) {
            typed.entry(node).or_default().extend(element_of(element));
        }
        let contents = origins.accesses.values().map(|access| access.contents);
        Self { neighbours: [forward, back], typed, memories: contents.chain([SHARED]).collect() }
    }

    /// Every type that is given to the bits that go to or come from a node, through at most so many
    /// other memories.
    fn evidence(&self, start: Node, crossings: usize) -> Vec<Element> {
        let mut found = self.typed.get(&start).cloned().unwrap_or_default();
        for (neighbours, is_forward) in self.neighbours.iter().zip([true, false]) {
            let (mut seen, mut pending) = (HashSet::from([start]), vec![(start, 0)]);
            while let Some((node, crossed)) = pending.pop() {
                for &next in neighbours.get(&node).into_iter().flatten() {
                    let crossed = crossed + usize::from(self.memories.contains(&next));
                    if crossed <= crossings && seen.insert(next) {
                        // Shared memory has the type of what a tensor core reads from it.
                        let own = self.typed.get(&next).filter(|_| is_forward || next != SHARED);
                        found.extend(own.into_iter().flatten());
                        pending.push((next, crossed));
                    }
                }
            }
        }
        found
    }

    /// A float wins over an integer, since its bits are often moved about as one.
    fn likeliest(mut evidence: Vec<Element>, widest: Option<u64>) -> Option<Element> {
        // A shift makes an f32 of a bf16.
        let is_widened = widest == Some(2) && evidence.contains(&Element::F32);
        evidence.retain(|it| widest.is_none_or(|widest| it.bytes() as u64 <= widest));
        let score = |element: &Element| {
            let votes = evidence.iter().filter(|it| *it == element).count();
            let is_as_wide = Some(element.bytes() as u64) == widest;
            (votes > 0, element.is_float(), is_as_wide && !element.is_float(), votes)
        };
        let best = Element::ALL.into_iter().rev().max_by_key(score);
        let best = best.filter(|best| evidence.contains(best));
        best.filter(|it| it.is_float() || !is_widened).or(is_widened.then_some(Element::Bf16))
    }

    /// Also says whether it was found only beyond another memory.
    pub fn of_memory(&self, access: &Access) -> (Option<Element>, bool) {
        let within =
            |crossings| Self::likeliest(self.evidence(access.contents, crossings), access.widest);
        match within(0) {
            Some(element) => (Some(element), false),
            None => (within(1).or_else(|| within(2)), true),
        }
    }

    pub fn of_number(&self, node: Node, bytes: u64) -> Option<Element> {
        let of_width = |crossings| {
            let mut evidence = self.evidence(node, crossings);
            evidence.retain(|element| element.bytes() as u64 == bytes);
            Self::likeliest(evidence, None)
        };
        of_width(0).filter(|element| element.is_float())
    }
}
