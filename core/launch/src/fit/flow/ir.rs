//! Makes a graph of IR.

use super::{
    graph::{Field, Graph, Node, Origin, Ports, SHARED_ADDRESS, Step},
    intrinsics::{self, Call},
    ptx::{self, Outside},
};
use crate::by_value;
use llvm_ir_parser::{
    Layout, Opcode, Stride, Type,
    tree::{Definition, Function, InlineAsm, Instruction, Module, Operand, Scope},
    unescape,
};
use ptx_explorer_ptx::{
    Element,
    asm::{Reference, expand, operand_register},
    statements,
};
use std::collections::{HashMap, HashSet};

const SHARED_SPACES: [u32; 2] = [3, 7];

struct Reader<'r, 'a> {
    graph: &'r mut Graph,
    module: &'r Module<'a>,
    layout: &'r Layout<'r, 'a>,
    /// The number of each function that has a body.
    functions: &'r HashMap<String, usize>,
    scope: Scope<'a>,
    nodes: HashMap<Definition, Node>,
    /// The aggregates that are parts of a kernel's parameter. Their nodes stand for their places.
    placed: HashSet<Node>,
}

pub fn graph<'a>(module: &Module<'a>, kernel: &Function<'a>) -> Graph {
    let (mut graph, layout) = (Graph::new(), Layout::of(module));
    let defined = module.functions.iter().enumerate().filter(|(_, it)| !it.blocks.is_empty());
    let functions = defined.map(|(number, it)| (it.name.key().into(), number)).collect();
    let (mut parameters, mut placed) = (Vec::new(), HashSet::new());
    for (at, parameter) in kernel.parameters.iter().enumerate() {
        let (address, ty) = (graph.seeded(Origin::Place(Field::whole(at))), &parameter.ty.ty);
        if by_value(parameter).is_some() || is_aggregate(module, ty) {
            placed.insert(address);
            parameters.push(address);
            continue;
        }
        let to = graph.node();
        graph.steps.push(Step::Load { to, address, bytes: layout.size(ty) });
        note_type(&mut graph, to, ty);
        parameters.push(to);
    }
    let mut next = Some((kernel, Ports { parameters, result: graph.node() }));
    while let Some((function, Ports { parameters, result })) = next {
        let nodes = (0..).map(Definition::Parameter).zip(parameters).collect();
        let (scope, placed) = (function.scope(module), std::mem::take(&mut placed));
        let (graph, layout, functions) = (&mut graph, &layout, &functions);
        let mut reader = Reader { graph, module, layout, functions, scope, nodes, placed };
        for (definition, instruction) in function.definitions() {
            let is_return = instruction.op == Opcode::Ret;
            let to = if is_return { result } else { reader.defined(definition) };
            reader.instruction(to, instruction);
        }
        next = graph.next_function().map(|(number, ports)| (&module.functions[number], ports));
    }
    graph
}

fn is_aggregate(module: &Module<'_>, ty: &Type) -> bool {
    matches!(module.resolve(ty), Type::Struct(_) | Type::Packed(_) | Type::Array(..))
}

fn float(ty: &Type) -> Option<Element> {
    match ty {
        Type::Half => Some(Element::F16),
        Type::BFloat => Some(Element::Bf16),
        Type::Float => Some(Element::F32),
        Type::Double => Some(Element::F64),
        Type::Vector(_, inner) | Type::Array(_, inner) => float(inner),
        _ => None,
    }
}

fn integer(ty: &Type, is_signed: bool) -> Option<Element> {
    use Element::*;
    let (signed, unsigned) = match ty.scalar() {
        Type::Int(8) => (S8, U8),
        Type::Int(16) => (S16, U16),
        Type::Int(32) => (S32, U32),
        Type::Int(64) => (S64, U64),
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}

fn note_type(graph: &mut Graph, node: Node, ty: &Type) {
    graph.typed.extend(float(ty).map(|element| (node, element)));
    if let Type::Ptr(_) = ty {
        graph.steps.push(Step::Pointer { address: node, element: None });
    }
}

impl<'a> Reader<'_, 'a> {
    fn defined(&mut self, definition: Definition) -> Node {
        *self.nodes.entry(definition).or_insert_with(|| self.graph.node())
    }

    fn value(&mut self, operand: &Operand<'a>) -> Node {
        let mut is_shared =
            matches!(operand.ty.ty, Type::Ptr(space) if SHARED_SPACES.contains(&space));
        for name in operand.globals() {
            let global = self.module.global(&name.key());
            if let Some(global) = global.filter(|it| SHARED_SPACES.contains(&it.address_space())) {
                self.graph.traits.has_dynamic_shared |= global.value.is_none();
                is_shared = true;
            }
        }
        match self.scope.definition(operand) {
            _ if is_shared => SHARED_ADDRESS,
            Some(definition) => self.defined(definition),
            None => self.graph.node(),
        }
    }

    fn instruction(&mut self, to: Node, it: &Instruction<'a>) {
        use Opcode::*;
        if it.op.is_debug_record() {
            return;
        }
        let sources: Vec<_> = it.operands.iter().map(|operand| self.value(operand)).collect();
        let ty = self.module.result_type(it).unwrap_or(Type::Void);
        note_type(self.graph, to, &ty);
        self.note_integers(to, it, &ty, &sources);
        let constant = it.operands.get(1).and_then(Operand::integer).map(|it| it as u64);
        match (it.op, constant) {
            (Mul, Some(factor)) => drop(self.graph.multiples.insert(to, factor)),
            (Shl, Some(bits @ ..64)) => drop(self.graph.multiples.insert(to, 1 << bits)),
            _ => {}
        }
        let step = match (it.op, &sources[..], constant) {
            (Call | Invoke | CallBr, ..) => return self.call(to, it, &sources),
            (GetElementPtr, &[base, ..], _) => return self.element(to, it, base, &sources),
            (Load | Store | AtomicRmw | CmpXchg, ..) => return self.access(to, it, &sources),
            (ExtractValue, &[outer], _) if self.placed.contains(&outer) => {
                return self.member(to, it, outer, &ty);
            }
            (Alloca, ..) => Some(Step::Copy { to, from: self.graph.variable() }),
            (Add, &[base, _], Some(bytes)) => Some(Step::Offset { to, base, bytes }),
            (Add, &[left, right], _) => Some(Step::Sum { to, left, right }),
            (Sub, &[base, index], _) => Some(Step::Index { to, base, index, scale: None }),
            _ => None,
        };
        self.graph.steps.extend(step);
        self.graph.steps.extend(sources.iter().enumerate().map(|(at, &from)| match (it.op, at) {
            (Select, 0) | (ExtractElement, 1) | (InsertElement, 2) => Step::Derive { to, from },
            (Trunc | ZExt | Shl | LShr | AShr, 0) => Step::Shift { to, from },
            (
                BitCast | AddrSpaceCast | PtrToInt | IntToPtr | Freeze | Phi | Select | And | Or
                | Ret | ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue,
                _,
            ) => Step::Copy { to, from },
            _ => Step::Derive { to, from },
        }));
    }

    fn note_integers(&mut self, to: Node, it: &Instruction<'a>, ty: &Type, sources: &[Node]) {
        use Opcode::*;
        let is_signed = match it.op {
            Add | Sub | Mul | SDiv | SRem | SExt | SiToFp | FpToSi | AtomicRmw => true,
            UDiv | URem | UiToFp | FpToUi => false,
            ICmp if it.int_predicate().is_some_and(|it| it.is_signed()) => true,
            ICmp => return self.graph.compared.extend(sources),
            _ => return,
        };
        if it.op == ICmp || it.op.is_integer_division() {
            self.graph.compared.extend(sources);
        }
        let operands = sources.iter().copied().zip(it.operands.iter().map(|one| &one.ty.ty));
        let typed = operands.chain([(to, ty)]);
        self.graph
            .typed
            .extend(typed.filter_map(|(node, ty)| Some((node, integer(ty, is_signed)?))));
    }

    fn element(&mut self, to: Node, it: &Instruction<'a>, mut base: Node, sources: &[Node]) {
        let ty = it.ty.as_ref().map_or(&Type::Void, |spelt| &spelt.ty);
        self.graph.steps.push(Step::Pointer { address: base, element: float(ty) });
        let strides = self.layout.strides(it).unwrap_or_default();
        for ((stride, operand), &index) in strides.iter().zip(&it.operands[1..]).zip(&sources[1..])
        {
            base = match (*stride, operand.integer()) {
                (Stride::Field(bytes), _) => self.graph.offset(base, bytes),
                (Stride::Scale(scale), Some(at)) => {
                    self.graph.offset(base, scale.wrapping_mul(at as u64))
                }
                (Stride::Scale(scale), None) => {
                    // LLVM steps through any memory by bytes.
                    let (to, scale) = (self.graph.node(), Some(scale).filter(|&it| it > 1));
                    self.graph.steps.push(Step::Index { to, base, index, scale });
                    to
                }
            };
        }
        self.graph.copy(to, base);
    }

    fn access(&mut self, data: Node, it: &Instruction<'a>, sources: &[Node]) {
        let at = usize::from(it.op == Opcode::Store);
        let (Some(&start), Some(ty)) = (sources.get(at), it.accessed_type()) else { return };
        let bytes = self.layout.size(ty.ty.scalar()).filter(|&bytes| bytes <= 16);
        let stored = sources.get(1 - at).filter(|_| it.op != Opcode::Load);
        for lane in 0..ty.ty.lanes().unwrap_or(1).min(16) {
            let address = self.graph.offset(start, u64::from(lane) * bytes.unwrap_or(0));
            if it.op == Opcode::Load {
                self.graph.steps.push(Step::Load { to: data, address, bytes });
            }
            if let Some(&from) = stored {
                self.graph.typed.extend(float(&ty.ty).map(|element| (from, element)));
                self.graph.steps.push(Step::Store { from, address, bytes });
            }
        }
    }

    fn member(&mut self, to: Node, it: &Instruction<'a>, mut address: Node, member: &Type) {
        let mut ty = &it.operands[0].ty.ty;
        for &at in &it.indices {
            let Some(inner) = self.module.member(ty, at.into()) else { return };
            let offset = self.layout.offsets(ty).and_then(|all| all.get(at as usize).copied());
            let in_array = self.layout.size(inner).unwrap_or(0).wrapping_mul(at.into());
            (address, ty) = (self.graph.offset(address, offset.unwrap_or(in_array)), inner);
        }
        if is_aggregate(self.module, member) {
            self.placed.insert(to);
            self.graph.copy(to, address);
        } else {
            self.graph.steps.push(Step::Load { to, address, bytes: self.layout.size(member) });
        }
    }

    fn call(&mut self, to: Node, it: &Instruction<'a>, sources: &[Node]) {
        if let Some(asm) = it.asm() {
            return self.asm(to, asm, sources);
        }
        let Some(name) = it.called().map(|name| name.key()) else { return };
        let Some(&function) = self.functions.get(&*name) else {
            let call = Call { name: &name, operands: &it.operands, sources, result: to };
            return intrinsics::follow(self.graph, &call);
        };
        let ports = self.graph.ports(function, self.module.functions[function].parameters.len());
        for (&port, &from) in ports.parameters.iter().zip(sources) {
            self.graph.copy(port, from);
        }
        self.graph.copy(to, ports.result);
    }

    /// All its outputs are one node.
    fn asm(&mut self, to: Node, asm: &InlineAsm<'a>, sources: &[Node]) {
        let outputs = asm.constraints.split(',').filter(|it| it.trim().starts_with('=')).count();
        let nodes = std::iter::repeat_n(to, outputs).chain(sources.iter().copied());
        let names: Vec<_> = (0..outputs + sources.len()).map(operand_register).collect();
        let template = unescape(asm.template);
        let text = expand(&String::from_utf8_lossy(&template), |reference, _| match reference {
            Reference::Operand(number) => names.get(number).cloned(),
            _ => Some("0".into()),
        });
        let (text, outside) = (text.unwrap_or_default(), Outside::default());
        let names = names.iter().map(String::as_str).zip(nodes).collect();
        ptx::Reader::new(self.graph, &outside, names).read(&statements(&text));
    }
}
