//! Follows the parameters through a graph, to what is read and written through them.

use super::graph::{Field, Graph, MapUse, Node, Origin, SHARED, Step};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A value is followed for at most so many origins.
const MOST_ORIGINS: usize = 8;
/// Each follows a value one call or one loop further against the order of the text.
const MOST_PASSES: usize = 12;

/// Some bytes of a parameter that the kernel loads.
pub struct Value {
    pub node: Node,
    pub bytes: u64,
    /// Stands for it in a set of values. 0 if there are too many.
    pub bit: u128,
}

/// What the kernel does to the memory behind a pointer or a tensor map.
#[derive(Default)]
pub struct Access {
    pub contents: Node,
    pub is_read: bool,
    pub is_written: bool,
    pub widest: Option<u64>,
    /// The values that its addresses depend on.
    pub depends_on: u128,
    pub map: Option<MapUse>,
    pub is_by_value: bool,
    pub makes_map: bool,
}

#[derive(Default)]
pub struct Origins {
    pub values: BTreeMap<Field, Value>,
    pub pointers: BTreeSet<Field>,
    pub accesses: BTreeMap<Field, Access>,
    /// The values that a comparison depends on.
    pub compared: u128,
    /// From and to which nodes bits go through memory.
    pub moves: BTreeSet<(Node, Node)>,
    of_node: Vec<Vec<Origin>>,
    depends_on: Vec<u128>,
    /// The contents of the thread's own variables, by their offsets.
    cells: HashMap<(Node, u64), Node>,
    /// For each pointer, a number of which all its steps are multiples.
    scales: HashMap<Field, u64>,
    has_changed: bool,
}

impl Origin {
    fn plus(self, bytes: u64) -> Self {
        match self {
            Self::Place(it) => Self::Place(Field { offset: it.offset.wrapping_add(bytes), ..it }),
            Self::Stack(variable, offset) => Self::Stack(variable, offset.wrapping_add(bytes)),
            Self::Value(_) | Self::Shared => self,
        }
    }
}

impl Origins {
    pub fn of(graph: &mut Graph, pointers: &[usize]) -> Self {
        let mut origins = Self {
            pointers: pointers.iter().copied().map(Field::whole).collect(),
            of_node: vec![Vec::new(); graph.nodes],
            depends_on: vec![0; graph.nodes],
            ..Self::default()
        };
        graph.seeds.iter().for_each(|&(node, origin)| origins.add(node, origin));
        // Sums come second, when it is known which of their sides are pointers.
        for takes_sums in [false, true] {
            for _ in 0..MOST_PASSES {
                origins.has_changed = false;
                for &step in &graph.steps {
                    if takes_sums || !matches!(step, Step::Sum { .. }) {
                        origins.follow(graph, step);
                    }
                }
                if !origins.has_changed {
                    break;
                }
            }
        }
        origins.finish(graph);
        origins
    }

    fn finish(&mut self, graph: &mut Graph) {
        for &step in &graph.steps {
            if let Step::Pointer { address, element: Some(element) } = step {
                for origin in &self.of_node[address] {
                    if let Origin::Value(field) = origin {
                        graph
                            .typed
                            .extend(self.accesses.get(field).map(|it| (it.contents, element)));
                    }
                }
            }
        }
        for (field, access) in &mut self.accesses {
            access.widest = access.widest.into_iter().chain(self.scales.get(field).copied()).min();
        }
        self.compared = graph.compared.iter().fold(0, |all, &node| all | self.depends_on[node]);
        graph.nodes = self.of_node.len();
    }

    fn node(&mut self) -> Node {
        self.of_node.push(Vec::new());
        self.depends_on.push(0);
        self.of_node.len() - 1
    }

    fn add(&mut self, node: Node, origin: Origin) {
        let own = &mut self.of_node[node];
        if own.len() < MOST_ORIGINS && !own.contains(&origin) {
            own.push(origin);
            self.has_changed = true;
        }
    }

    fn depend(&mut self, to: Node, from: Node) {
        self.has_changed |= self.depends_on[from] & !self.depends_on[to] != 0;
        self.depends_on[to] |= self.depends_on[from];
    }

    fn pass(&mut self, to: Node, from: Node, bytes: u64) {
        self.depend(to, from);
        for at in 0..self.of_node[from].len() {
            self.add(to, self.of_node[from][at].plus(bytes));
        }
    }

    fn index(&mut self, to: Node, (base, index): (Node, Node), scale: Option<u64>) {
        self.pass(to, base, 0);
        self.depend(to, index);
        let Some(scale) = scale.filter(|&scale| scale > 0) else { return };
        for origin in &self.of_node[base] {
            if let Origin::Value(field) = origin {
                let least = self.scales.entry(*field).or_insert(u64::MAX);
                *least = (*least).min(1 << scale.trailing_zeros());
            }
        }
    }

    /// How sure it is that a node holds an address.
    fn sureness(&self, node: Node) -> u8 {
        let of_origin = |origin: &Origin| match origin {
            Origin::Value(field) if !self.pointers.contains(field) => 1,
            _ => 2,
        };
        self.of_node[node].iter().map(of_origin).max().unwrap_or(0)
    }

    fn value(&mut self, field: Field, bytes: u64) -> Node {
        if let Some(value) = self.values.get(&field) {
            return value.node;
        }
        let (node, bit) = (self.node(), 1u128.checked_shl(self.values.len() as u32).unwrap_or(0));
        self.depends_on[node] = bit;
        if bytes == 8 {
            self.add(node, Origin::Value(field));
        }
        self.values.insert(field, Value { node, bytes, bit });
        node
    }

    fn access(&mut self, field: Field) -> &mut Access {
        let contents = self.accesses.get(&field).map(|access| access.contents);
        let contents = contents.unwrap_or_else(|| self.node());
        self.accesses.entry(field).or_insert(Access { contents, ..Access::default() })
    }

    /// A load or a store of `data`.
    fn touch(&mut self, address: Node, data: Node, bytes: Option<u64>, loads: bool) {
        for origin in self.of_node[address].clone() {
            let (memory, holds_addresses) = match origin {
                Origin::Place(field) => match bytes.filter(|_| loads) {
                    Some(bytes) => (self.value(field, bytes), true),
                    None => continue,
                },
                Origin::Stack(variable, offset) => {
                    let cell = self.cells.get(&(variable, offset)).copied();
                    let cell = cell.unwrap_or_else(|| self.node());
                    self.cells.insert((variable, offset), cell);
                    (cell, true)
                }
                Origin::Shared => (SHARED, false),
                Origin::Value(field) => {
                    let depends_on = self.depends_on[address];
                    self.pointers.insert(field);
                    let access = self.access(field);
                    access.is_read |= loads;
                    access.is_written |= !loads;
                    access.depends_on |= depends_on;
                    access.widest = access.widest.into_iter().chain(bytes).min();
                    (access.contents, false)
                }
            };
            let (from, to) = if loads { (memory, data) } else { (data, memory) };
            self.moves.insert((from, to));
            if holds_addresses {
                self.pass(to, from, 0);
            }
        }
    }

    fn tile(&mut self, map: Node, needs: MapUse, loads: bool) {
        for origin in self.of_node[map].clone() {
            let (Origin::Place(field) | Origin::Value(field)) = origin else { continue };
            let access = self.access(field);
            access.map = Some(needs);
            access.is_by_value = matches!(origin, Origin::Place(_));
            access.is_read |= loads;
            access.is_written |= !loads;
            let tensor = access.contents;
            self.moves.insert(if loads { (tensor, SHARED) } else { (SHARED, tensor) });
        }
    }

    fn follow(&mut self, graph: &Graph, step: Step) {
        let multiple = |node| graph.multiples.get(&node).copied();
        match step {
            Step::Copy { to, from } => self.pass(to, from, 0),
            Step::Offset { to, base, bytes } => self.pass(to, base, bytes),
            Step::Shift { to, from } | Step::Derive { to, from } => self.depend(to, from),
            Step::Index { to, base, index, scale } => {
                self.index(to, (base, index), scale.or_else(|| multiple(index)));
            }
            Step::Sum { to, left, right } => {
                let is_right = self.sureness(right) > self.sureness(left);
                let (base, index) = if is_right { (right, left) } else { (left, right) };
                self.index(to, (base, index), multiple(index));
            }
            Step::Load { to, address, bytes } => self.touch(address, to, bytes, true),
            Step::Store { from, address, bytes } => self.touch(address, from, bytes, false),
            Step::Tile { map, needs, loads } => self.tile(map, needs, loads),
            Step::Pointer { address, .. } | Step::MakeMap { address } => {
                for origin in self.of_node[address].clone() {
                    let Origin::Value(field) = origin else { continue };
                    self.pointers.insert(field);
                    self.access(field).makes_map |= matches!(step, Step::MakeMap { .. });
                }
            }
        }
    }
}
