//! Makes a graph of PTX: of a module, or of inline asm.

use super::graph::{Field, Graph, MapUse, Node, Origin, Ports, SHARED, SHARED_ADDRESS, Step};
use ptx_explorer_ptx::{
    Element, Function, Instruction, InstructionName, Module, Opcode, Operand, Role, ScalarType,
    StateSpace, Statement, StatementKind, TypeKind, literal,
};
use std::collections::HashMap;

/// What the functions of a module share.
#[derive(Default)]
pub struct Outside<'a> {
    /// The number of each that has a body, and how many parameters it has.
    functions: HashMap<&'a str, (usize, usize)>,
    /// Whether each variable in shared memory is the dynamic one.
    shared: HashMap<&'a str, bool>,
}

pub struct Reader<'r, 'a> {
    graph: &'r mut Graph,
    outside: &'r Outside<'a>,
    /// All that each name ever holds.
    names: HashMap<&'a str, Node>,
    /// What a register holds that was written since the last label.
    latest: HashMap<&'a str, Node>,
    /// The address of the function's result.
    result: Option<Node>,
}

pub fn graph<'a>(module: &Module<'a>, kernel: &Function<'a>) -> Graph {
    let (mut graph, mut outside) = (Graph::new(), Outside::default());
    for (number, function) in module.functions.iter().enumerate() {
        if !function.body.is_empty() {
            outside.functions.insert(function.name, (number, function.parameters.len()));
        }
    }
    for declaration in module.statements.iter().filter_map(Statement::declaration) {
        let is_dynamic = declaration.length() == Some(0);
        if declaration.space == StateSpace::Shared {
            outside.shared.extend(declaration.variables.iter().map(|it| (it.name, is_dynamic)));
        }
    }
    let places = (0..kernel.parameters.len()).map(|at| Origin::Place(Field::whole(at)));
    let parameters = places.map(|place| graph.seeded(place)).collect();
    let mut next = Some((kernel, Ports { parameters, result: graph.node() }));
    while let Some((function, Ports { parameters, result })) = next {
        let names = function.parameters.iter().zip(parameters);
        let names = names.filter_map(|(it, node)| Some((it.variables.first()?.name, node)));
        let reader = Reader::new(&mut graph, &outside, names.collect());
        Reader { result: Some(result), ..reader }.read(&function.body);
        next = graph.next_function().map(|(number, ports)| (&module.functions[number], ports));
    }
    graph
}

fn is_shared(space: StateSpace) -> bool {
    matches!(space, StateSpace::Shared | StateSpace::ClusterShared)
}

/// The type of an instruction that only moves bits, if compilers do not use it for any bits.
fn telling(ty: ScalarType) -> Option<Element> {
    let is_narrow_and_signed = ty.kind() == TypeKind::Signed && ty.bits() < 32;
    (matches!(ty.kind(), TypeKind::Float | TypeKind::ReducedFloat) || is_narrow_and_signed)
        .then_some(ty.element)
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(
        graph: &'r mut Graph,
        outside: &'r Outside<'a>,
        names: HashMap<&'a str, Node>,
    ) -> Self {
        Self { graph, outside, names, latest: HashMap::new(), result: None }
    }

    pub fn read(mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match &statement.kind {
                StatementKind::Label(_) => self.latest.clear(),
                StatementKind::Instruction(instruction) => self.instruction(instruction),
                StatementKind::Declaration(declaration) => {
                    let space = declaration.space;
                    self.graph.traits.has_dynamic_shared |=
                        space == StateSpace::Shared && declaration.length() == Some(0);
                    for variable in &declaration.variables {
                        let node = match space {
                            StateSpace::Shared => SHARED_ADDRESS,
                            StateSpace::Local | StateSpace::Param => self.graph.variable(),
                            _ => self.graph.node(),
                        };
                        self.latest.remove(variable.name);
                        self.names.insert(variable.name, node);
                    }
                }
                _ => {}
            }
        }
    }

    fn named(&mut self, name: &'a str) -> Node {
        if let Some(&node) = self.latest.get(name).or(self.names.get(name)) {
            return node;
        }
        if let Some(&is_dynamic) = self.outside.shared.get(name) {
            self.graph.traits.has_dynamic_shared |= is_dynamic;
            return SHARED_ADDRESS;
        }
        if let Some(register) = name.strip_prefix('%') {
            self.graph.traits.note_register(register);
        }
        *self.names.entry(name).or_insert_with(|| self.graph.node())
    }

    fn value(&mut self, operand: &Operand<'a>) -> Node {
        match operand {
            Operand::Register(name) | Operand::Symbol(name) => self.named(name),
            Operand::Sum(base, bytes) => {
                let base = self.named(base);
                self.graph.offset(base, literal::integer(bytes).unwrap_or(0))
            }
            Operand::Address(parts) if !parts.is_empty() => self.value(&parts[0]),
            _ => self.graph.node(),
        }
    }

    fn values(&mut self, operand: &Operand<'a>) -> Vec<Node> {
        operand.elements().iter().map(|element| self.value(element)).collect()
    }

    /// A new node for each register that an operand names. With a guard, it may keep what it had.
    fn results(&mut self, instruction: &Instruction<'a>, operand: &Operand<'a>) -> Vec<Node> {
        let operand = if let Operand::Pair(pair) = operand { &pair[0] } else { operand };
        let mut nodes = Vec::new();
        for element in operand.elements() {
            let node = self.graph.node();
            nodes.push(node);
            let Some(name) = element.word().filter(|name| *name != "_") else { continue };
            if instruction.guard.is_some() {
                let before = self.named(name);
                self.graph.copy(node, before);
            }
            let all = *self.names.entry(name).or_insert_with(|| self.graph.node());
            if all != SHARED_ADDRESS {
                self.graph.copy(all, node);
            }
            self.latest.insert(name, node);
        }
        nodes
    }

    fn address(&mut self, operand: &Operand<'a>, space: Option<StateSpace>) -> Node {
        let is_undeclared = operand.words().first().is_some_and(|it| !self.names.contains_key(it));
        if space.is_some_and(StateSpace::is_param) && is_undeclared {
            self.names.extend(operand.words().first().copied().zip(self.result));
        }
        let own = self.value(operand);
        if space.is_some_and(is_shared) { SHARED_ADDRESS } else { own }
    }

    fn give_type(&mut self, nodes: &[Node], element: Option<Element>) {
        self.graph.typed.extend(nodes.iter().filter_map(|&node| Some((node, element?))));
    }

    fn instruction(&mut self, it: &Instruction<'a>) {
        self.graph.traits.note_instruction(it.name);
        if matches!(it.name.opcode, Opcode::Cp | Opcode::Tensormap) {
            let sizes = it.operands.iter().filter(|operand| operand.word().is_some());
            let sizes: Vec<_> = sizes.map(|size| self.value(size)).collect();
            self.graph.compared.extend(sizes);
        }
        let is_address = |operand: &Operand<'a>| matches!(operand, Operand::Address(_));
        match it.name.opcode {
            Opcode::Call => self.call(it),
            Opcode::Cp => self.copy(it),
            Opcode::Mma | Opcode::Wgmma | Opcode::Tcgen05 => self.matrix(it),
            _ => match it.operands.iter().position(is_address) {
                Some(at) => self.access(it, at),
                None if it.role(0) == Role::Written && !it.operands.is_empty() => self.compute(it),
                None => {}
            },
        }
    }

    fn call(&mut self, it: &Instruction<'a>) {
        let Some(at) = it.operands.iter().position(|operand| operand.word().is_some()) else {
            return;
        };
        let callee = it.operands[at].word().and_then(|name| self.outside.functions.get(name));
        let Some(&(function, count)) = callee else { return };
        let Ports { parameters, result } = self.graph.ports(function, count);
        for (at, ports) in [(at.wrapping_sub(1), vec![result]), (at + 1, parameters)] {
            let Some(Operand::List(arguments)) = it.operands.get(at) else { continue };
            for (argument, port) in arguments.iter().zip(ports) {
                let from = self.value(argument);
                self.graph.copy(port, from);
            }
        }
    }

    fn copy(&mut self, it: &Instruction<'a>) {
        let is_map = |one: &Operand<'a>| matches!(one, Operand::Address(all) if all.len() == 2);
        if let Some(at) = it.operands.iter().position(is_map) {
            let (map, loads) = (self.value(&it.operands[at]), at > 0 || it.name.has("prefetch"));
            self.graph.steps.push(Step::Tile { map, needs: MapUse::of(it.name), loads });
        } else if let [to, from @ Operand::Address(_), ..] = &it.operands[..] {
            let mut spaces = it.name.spaces();
            let (to, from) = (self.address(to, spaces.next()), self.address(from, spaces.next()));
            self.graph.transfer(to, from);
        }
    }

    /// `at` is the operand with the address.
    fn access(&mut self, it: &Instruction<'a>, at: usize) {
        let (name, opcode) = (it.name, it.name.opcode);
        let is_of_matrix = matches!(opcode, Opcode::Ldmatrix | Opcode::Stmatrix);
        let space = name.spaces().next().or(is_of_matrix.then_some(StateSpace::Shared));
        let (address, ty) = (self.address(&it.operands[at], space), name.types().last());
        let is_update = matches!(opcode, Opcode::Atom | Opcode::Red | Opcode::Wmma);
        let element = if is_update { ty.map(|ty| ty.element) } else { ty.and_then(telling) };
        let bytes = ty.map(|ty| u64::from(ty.bits().div_ceil(8)));
        match opcode {
            // The copies by that map may go either way.
            Opcode::Tensormap if name.has("global_address") => {
                let Some(tensor) = it.operands.last().map(|it| self.value(it)) else { return };
                self.graph.transfer(SHARED_ADDRESS, tensor);
                return self.graph.transfer(tensor, SHARED_ADDRESS);
            }
            Opcode::Tensormap => return self.graph.steps.push(Step::MakeMap { address }),
            Opcode::Ld | Opcode::Ldu | Opcode::St | Opcode::Multimem => {}
            _ if is_update || is_of_matrix => {}
            _ => return,
        }
        let mut loaded = if at > 0 { self.results(it, &it.operands[0]) } else { Vec::new() };
        // What is only updated counts as written, and so starts as zeros.
        loaded.retain(|_| opcode != Opcode::Atom);
        let stores = at == 0 || opcode == Opcode::Atom;
        let stored = it.operands.get(at + 1).filter(|_| stores).map(|one| self.values(one));
        for (nodes, loads) in [(loaded, true), (stored.unwrap_or_default(), false)] {
            self.give_type(&nodes, element);
            for (&data, number) in nodes.iter().zip(0..) {
                let address = self.graph.offset(address, number * bytes.unwrap_or(0));
                self.graph.steps.push(match loads {
                    true => Step::Load { to: data, address, bytes },
                    false => Step::Store { from: data, address, bytes },
                });
            }
        }
    }

    fn matrix(&mut self, it: &Instruction<'a>) {
        let name = it.name;
        if name.opcode == Opcode::Tcgen05 {
            let loaded = it.operands.first().filter(|_| name.has("ld"));
            let sums = loaded.map(|operand| self.results(it, operand));
            self.graph.sums.0.extend(sums.into_iter().flatten());
            return note_kind(self.graph, name);
        }
        // The types are those of D, A, B and C. What is no vector is a descriptor.
        for (at, (operand, ty)) in it.operands.iter().zip(name.types()).take(4).enumerate() {
            let nodes = match operand {
                _ if at == 0 => self.results(it, operand),
                Operand::Vector(_) => self.values(operand),
                _ => vec![SHARED],
            };
            self.give_type(&nodes, Some(ty.element));
        }
    }

    fn compute(&mut self, it: &Instruction<'a>) {
        use Opcode::*;
        let (opcode, operands) = (it.name.opcode, &it.operands[1..]);
        let sources: Vec<_> = operands.iter().flat_map(|operand| self.values(operand)).collect();
        let results = self.results(it, &it.operands[0]);
        let (made, taken) = (it.name.types().next(), it.name.types().last());
        let is_whole = |ty: Option<ScalarType>| ty.is_some_and(ScalarType::is_integer);
        let is_cut = opcode == Cvt && is_whole(made) && is_whole(taken);
        let constant = operands.get(1).and_then(Operand::word).and_then(literal::integer);
        let (data, copies) = match opcode {
            Mov | And | Or => (sources.len(), true),
            Cvta | Mapa | Shfl | Movmatrix => (1, true),
            Selp => (2, true),
            Prmt | Bfi | Shf => (2, false),
            Shl | Shr | Bfe => (1, false),
            _ => (usize::from(is_cut), true),
        };
        if data > 0 {
            let is_widened = is_cut && taken.is_some_and(|ty| ty.kind() == TypeKind::Signed);
            let element =
                if is_widened { taken.map(|ty| ty.element) } else { made.and_then(telling) };
            self.give_type(&sources[..data.min(sources.len())], element);
            self.give_type(&results, made.and_then(telling));
        } else if opcode != Wmma {
            self.give_type(&sources, taken.map(|ty| ty.element));
            self.give_type(&results, made.map(|ty| ty.element).filter(|_| !it.name.has("wide")));
        }
        if matches!(opcode, Setp | Set | Min | Max | Div | Rem) {
            self.graph.compared.extend(&sources);
        }
        let Some(&to) = results.first() else { return };
        match (opcode, &sources[..], constant) {
            (Cvta, &[address], _) if it.name.has("global") => {
                self.graph.steps.push(Step::Pointer { address, element: None });
            }
            (Mul, _, Some(factor)) => drop(self.graph.multiples.insert(to, factor)),
            (Shl, _, Some(bits @ ..64)) => drop(self.graph.multiples.insert(to, 1 << bits)),
            _ => {}
        }
        let step = match (opcode, &sources[..], constant) {
            _ if !is_whole(made) => None,
            (Add, &[base, _], Some(bytes)) => Some(Step::Offset { to, base, bytes }),
            (Add, &[left, right], _) => Some(Step::Sum { to, left, right }),
            (Sub, &[base, index], _) => Some(Step::Index { to, base, index, scale: None }),
            (Mad, &[index, _, base], scale) => Some(Step::Index { to, base, index, scale }),
            _ => None,
        };
        self.graph.steps.extend(step);
        for &to in &results {
            self.graph.steps.extend(sources.iter().enumerate().map(|(at, &from)| {
                match at < data {
                    true if copies => Step::Copy { to, from },
                    true => Step::Shift { to, from },
                    false => Step::Derive { to, from },
                }
            }));
        }
    }
}

/// What the kind of a `tcgen05.mma` says of its factors and its sums.
fn note_kind(graph: &mut Graph, name: InstructionName<'_>) {
    let kinds = [
        ("kind::f16", Element::F16),
        ("kind::tf32", Element::Tf32),
        ("kind::i8", Element::S8),
        ("kind::f8f6f4", Element::E4m3),
    ];
    let factors = kinds.into_iter().filter(|(kind, _)| name.has(kind));
    graph.typed.extend(factors.map(|(_, element)| (SHARED, element)));
    graph.sums.1 |= name.has("kind::i8");
}
