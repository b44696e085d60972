//! How values flow through a kernel and the functions that it calls, whatever its language.

use crate::tensor_map::Mode;
use ptx_explorer_ptx::{Element, InstructionName};
use std::collections::HashMap;

/// A value, or the contents of some memory.
pub type Node = usize;
/// The contents of all shared memory.
pub const SHARED: Node = 0;
/// Any address in it.
pub const SHARED_ADDRESS: Node = 1;

const GREATEST_RANK: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    pub parameter: usize,
    pub offset: u64,
}

/// What an instruction needs of its tensor map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MapUse {
    pub rank: usize,
    pub mode: Mode,
    pub is_gathered: bool,
}

/// What a value may be the address of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Some bytes of a parameter.
    Place(Field),
    /// Something near what those bytes point to.
    Value(Field),
    /// A variable of the thread's own, so many bytes in.
    Stack(Node, u64),
    Shared,
}

#[derive(Debug, Clone, Copy)]
pub enum Step {
    /// The same bits, or some of them.
    Copy {
        to: Node,
        from: Node,
    },
    /// Bits that have moved: they keep their type, and are no address.
    Shift {
        to: Node,
        from: Node,
    },
    /// Any other dependence.
    Derive {
        to: Node,
        from: Node,
    },
    Offset {
        to: Node,
        base: Node,
        bytes: u64,
    },
    /// The element at an index is a multiple of `scale` bytes further on.
    Index {
        to: Node,
        base: Node,
        index: Node,
        scale: Option<u64>,
    },
    /// Either side may be the address.
    Sum {
        to: Node,
        left: Node,
        right: Node,
    },
    /// `bytes` are those of one scalar, where that says something of the elements.
    Load {
        to: Node,
        address: Node,
        bytes: Option<u64>,
    },
    Store {
        from: Node,
        address: Node,
        bytes: Option<u64>,
    },
    /// The kernel takes it for a pointer, and perhaps says to what.
    Pointer {
        address: Node,
        element: Option<Element>,
    },
    /// A copy by a tensor map.
    Tile {
        map: Node,
        needs: MapUse,
        loads: bool,
    },
    /// The kernel writes a tensor map there.
    MakeMap {
        address: Node,
    },
}

/// What a kernel asks of its launch's shapes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    /// Along which axes it reads the thread's index, and the block's.
    pub thread_axes: [bool; 3],
    pub block_axes: [bool; 3],
    pub uses_cluster: bool,
    pub uses_warpgroups: bool,
    pub has_dynamic_shared: bool,
}

/// The nodes through which a function is called.
#[derive(Clone)]
pub struct Ports {
    pub parameters: Vec<Node>,
    pub result: Node,
}

pub struct Graph {
    pub nodes: usize,
    pub steps: Vec<Step>,
    pub seeds: Vec<(Node, Origin)>,
    /// What an instruction takes the bits of a node for.
    pub typed: Vec<(Node, Element)>,
    /// The integers that are compared, that divide, or that give a copy its size.
    pub compared: Vec<Node>,
    /// A number of which a node is known to be a multiple.
    pub multiples: HashMap<Node, u64>,
    /// What was loaded from tensor memory, and whether the tensor core puts integers there.
    pub sums: (Vec<Node>, bool),
    pub traits: Traits,
    /// Those of the functions that were reached, by their numbers in the module.
    ports: HashMap<usize, Ports>,
    unread: Vec<usize>,
}

impl Field {
    pub fn whole(parameter: usize) -> Self {
        Self { parameter, offset: 0 }
    }
}

impl MapUse {
    /// For a map of which nothing is known.
    pub const MATRIX: Self = Self { rank: 2, mode: Mode::Tile, is_gathered: false };

    /// By the name of a copy, as an instruction or as an intrinsic.
    pub(super) fn of(name: InstructionName<'_>) -> Self {
        let is_gathered = name.text.contains("gather4") || name.text.contains("scatter4");
        let rank = name.modifiers().find_map(|it| it.strip_suffix('d')?.parse().ok());
        let mode = match Mode::of(name) {
            Mode::Im2col if name.text.contains(".w.128") => Mode::Im2colW128,
            Mode::Im2col if name.has("w") => Mode::Im2colW,
            mode => mode,
        };
        Self { rank: rank.unwrap_or(2).clamp(1, GREATEST_RANK), mode, is_gathered }
    }
}

impl Traits {
    /// `name` is that of a special register, without its `%`.
    pub(super) fn note_register(&mut self, name: &str) {
        let (register, axis) = name.split_once('.').unwrap_or((name, ""));
        let axis = ["x", "y", "z"].iter().position(|one| *one == axis);
        match (register, axis) {
            ("tid", Some(axis)) => self.thread_axes[axis] = true,
            ("laneid" | "warpid", _) => self.thread_axes[0] = true,
            ("ctaid" | "clusterid", Some(axis)) => self.block_axes[axis] = true,
            _ => {}
        }
        self.uses_cluster |= register.starts_with("cluster");
    }

    /// `name` is that of an instruction, or of an intrinsic without `llvm.nvvm.`.
    pub(super) fn note_instruction(&mut self, name: InstructionName<'_>) {
        let has = |starts: &[&str]| starts.iter().any(|start| name.is_in(start));
        self.uses_warpgroups |= has(&["wgmma", "setmaxnreg", "tcgen05.ld", "tcgen05.st"]);
        self.uses_cluster |= has(&["mapa", "barrier.cluster"])
            || ["multicast::cluster", "cta_group::2", "cg2"].iter().any(|it| name.has(it));
    }
}

impl Graph {
    pub fn new() -> Self {
        Self {
            nodes: SHARED_ADDRESS + 1,
            steps: Vec::new(),
            seeds: vec![(SHARED_ADDRESS, Origin::Shared)],
            typed: Vec::new(),
            compared: Vec::new(),
            multiples: HashMap::new(),
            sums: (Vec::new(), false),
            traits: Traits::default(),
            ports: HashMap::new(),
            unread: Vec::new(),
        }
    }

    pub fn node(&mut self) -> Node {
        self.nodes += 1;
        self.nodes - 1
    }

    pub fn seeded(&mut self, origin: Origin) -> Node {
        let node = self.node();
        self.seeds.push((node, origin));
        node
    }

    /// The address of a new variable of the thread's own.
    pub fn variable(&mut self) -> Node {
        self.seeded(Origin::Stack(self.nodes, 0))
    }

    pub fn copy(&mut self, to: Node, from: Node) {
        self.steps.push(Step::Copy { to, from });
    }

    pub fn offset(&mut self, base: Node, bytes: u64) -> Node {
        if bytes == 0 {
            return base;
        }
        let to = self.node();
        self.steps.push(Step::Offset { to, base, bytes });
        to
    }

    /// From memory to memory.
    pub fn transfer(&mut self, to: Node, from: Node) {
        let data = self.node();
        self.steps.push(Step::Load { to: data, address: from, bytes: None });
        self.steps.push(Step::Store { from: data, address: to, bytes: None });
    }

    /// A function that was not reached before is then still to be read.
    pub fn ports(&mut self, function: usize, parameters: usize) -> Ports {
        if let Some(ports) = self.ports.get(&function) {
            return ports.clone();
        }
        let parameters = (0..parameters).map(|_| self.node()).collect();
        let ports = Ports { parameters, result: self.node() };
        self.unread.push(function);
        self.ports.insert(function, ports.clone());
        ports
    }

    pub fn next_function(&mut self) -> Option<(usize, Ports)> {
        let function = self.unread.pop()?;
        Some((function, self.ports[&function].clone()))
    }
}
