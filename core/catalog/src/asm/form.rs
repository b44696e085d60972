//! One form of a PTX instruction, with a named value in each register that it takes.

use super::line::address_space;
use ptx_explorer_grammar::{Form, Kind, OperandRule, example};
use ptx_explorer_ptx::{Element, InstructionName, Opcode, OwnedStatement, Role, ScalarType};

const SAMPLER: &str = "sampler";

/// A scalar, or the registers of one vector.
#[derive(Debug, Clone)]
pub(super) struct Value {
    pub name: String,
    pub role: Role,
    pub kind: Kind,
    pub count: usize,
    /// For an address that a pointer can give: LLVM's number for its space.
    pub space: Option<u32>,
}

#[derive(Debug, Clone)]
pub struct FormLine {
    pub(super) name: String,
    pub(super) values: Vec<Value>,
    /// Each with its role, and the texts before, between and after its registers.
    operands: Vec<(Role, Vec<String>)>,
}

/// The parts of an operand that each hold one value.
fn leaves(rule: &OperandRule) -> Vec<&OperandRule> {
    match rule {
        OperandRule::Address { rest, .. } => [rule].into_iter().chain(rest).collect(),
        OperandRule::Pair(halves) => halves.iter().collect(),
        _ => vec![rule],
    }
}

/// Instructions with several results have them all before their address.
fn roles(name: &str, form: &Form<'_>) -> Vec<Role> {
    let line = format!("{name} {};", example(form).spell(|at, _| format!("%r{at}")));
    let line = OwnedStatement::new(&line);
    let Some(instruction) = line.instruction() else { return Vec::new() };
    let mut roles: Vec<Role> = (0..form.operands.len()).map(|at| instruction.role(at)).collect();
    let address = roles.iter().position(|&role| role == Role::Address);
    if let Some(address) = address.filter(|_| roles[0] == Role::Written) {
        roles[..address].fill(Role::Written);
    }
    for (role, rule) in roles.iter_mut().zip(&form.operands) {
        if rule.is_immediate() && *role != Role::Address {
            *role = Role::Constant;
        }
    }
    roles
}

/// A float in place of an untyped register, where the name says that it is one.
fn typed(name: InstructionName<'_>, rule: &OperandRule, role: Role, kind: Kind) -> Kind {
    let takes = rule.takes();
    let (float, integer, element) = match kind {
        Kind::B32 => (Kind::F32, Kind::U32, Element::F32),
        Kind::B64 => (Kind::F64, Kind::U64, Element::F64),
        _ => return kind,
    };
    let is_it = |ty: ScalarType| ty.element == element && ty.lanes == 1;
    let is_result = matches!(role, Role::Written | Role::Updated);
    let is_float = name.types().any(is_it) && !takes.has(integer)
        || is_result && name.types().next().is_some_and(is_it);
    if takes.has(float) && is_float { float } else { kind }
}

/// The register of an instruction's first, second… address, and the space of a pointer for it. An
/// image's handle, a fabric's endpoint and a place in tensor memory are only numbers.
fn address(name: InstructionName<'_>, nth: usize, rule: &OperandRule) -> (Kind, Option<u32>) {
    let has_more = leaves(rule).len() > 1;
    match name.opcode {
        Opcode::Tex | Opcode::Tld4 | Opcode::Txq => (Kind::B64, None),
        Opcode::Suld | Opcode::Sust | Opcode::Sured | Opcode::Suq => (Kind::B64, None),
        Opcode::Fabric if has_more => (Kind::B32, None),
        Opcode::Tcgen05 if !name.has("alloc") && !name.has("commit") => (Kind::B32, None),
        _ => match address_space(Some(name), nth, has_more) {
            3 if rule.takes().has(Kind::B32) => (Kind::B32, Some(3)),
            space => (Kind::B64, Some(space)),
        },
    }
}

impl FormLine {
    /// `constant` gives the value of the immediate at a position, if not its first.
    pub fn new(name: &str, form: &Form<'_>, constant: impl Fn(usize) -> Option<i64>) -> Self {
        let mut line = Self { name: name.into(), values: Vec::new(), operands: Vec::new() };
        let (parsed, mut addresses) = (InstructionName::new(name), 0);
        let alone = |rule| example(&Form { operands: vec![rule], ..*form });
        for (at, (&rule, role)) in form.operands.iter().zip(roles(name, form)).enumerate() {
            for (nth, leaf) in leaves(rule).into_iter().enumerate() {
                let placed = alone(leaf).placed;
                let Some(first) = placed.first() else { continue };
                let (kind, count, space) = match first.is_address {
                    false => (typed(parsed, leaf, role, first.kind), placed.len(), None),
                    true => {
                        addresses += 1;
                        let (kind, space) = address(parsed, addresses - 1, leaf);
                        if leaf.takes().has(kind) {
                            (kind, 1, space)
                        } else {
                            (first.kind, 1, None)
                        }
                    }
                };
                let name = line.free_name(role, nth, leaf, kind);
                line.values.push(Value { name, role, kind, count, space });
            }
            let text = constant(at)
                .map_or_else(|| alone(rule).spell(|_, _| "\n".into()), |value| value.to_string());
            line.operands.push((role, text.split('\n').map(str::to_owned).collect()));
        }
        line
    }

    /// For the `nth` leaf of an operand.
    fn free_name(&self, role: Role, nth: usize, leaf: &OperandRule, kind: Kind) -> String {
        let names: &[&str] = match (role, leaf) {
            (Role::Address, OperandRule::Address { .. }) => &["addr"],
            (Role::Address, OperandRule::Vector { .. }) => &["coords"],
            (Role::Address, _) if InstructionName::new(&self.name).opcode == Opcode::Fabric => {
                &["offset"]
            }
            (Role::Address, _) => &[SAMPLER],
            (Role::Written | Role::Updated, _) if nth == 0 && kind != Kind::Pred => &["d", "e"],
            _ if kind == Kind::Pred => &["p", "q"],
            _ => &["a", "b", "c", "e", "f", "g", "h", "i", "j", "k"],
        };
        let numbered = (2..).map(|number| format!("{}{number}", names[0]));
        let mut all = names.iter().map(|&name| name.to_owned()).chain(numbered);
        all.find(|name| self.values.iter().all(|one| one.name != *name)).unwrap_or_default()
    }

    /// Each register in the order of the text: the position of its value, and its own in that.
    pub(super) fn registers(&self) -> impl Iterator<Item = (usize, usize)> {
        let of_value = |(at, value): (usize, &Value)| (0..value.count).map(move |part| (at, part));
        self.values.iter().enumerate().flat_map(of_value)
    }

    /// Each operand with its role, and with what `spell` gives for each register.
    pub(super) fn spelt(&self, spell: impl Fn(usize, usize) -> String) -> Vec<(Role, String)> {
        let mut registers = self.registers().map(|(at, part)| spell(at, part));
        let operand = |(role, texts): &(Role, Vec<String>)| {
            let mut text = texts[0].clone();
            for after in &texts[1..] {
                text += &registers.next().unwrap_or_default();
                text += after;
            }
            (*role, text)
        };
        self.operands.iter().map(operand).collect()
    }

    pub(super) fn statement(&self, operands: &[(Role, String)]) -> String {
        let texts: Vec<&str> = operands.iter().map(|(_, text)| text.as_str()).collect();
        format!("{}{}{};", self.name, if texts.is_empty() { "" } else { " " }, texts.join(", "))
    }

    /// With registers such as `%a` and `%d_0`.
    pub fn operands(&self) -> Vec<(Role, String)> {
        self.spelt(|at, part| match &self.values[at] {
            Value { name, kind, .. } if kind.bits().is_none() => {
                kind.name().to_owned() + "_" + name
            }
            Value { name, count: 1, .. } => format!("%{name}"),
            Value { name, .. } => format!("%{name}_{part}"),
        })
    }

    pub fn text(&self) -> String {
        self.statement(&self.operands())
    }

    pub fn has_sampler(&self) -> bool {
        self.values.iter().any(|value| value.name == SAMPLER)
    }

    pub fn has_register(&self, kind: Kind) -> bool {
        self.values.iter().any(|value| value.kind == kind)
    }

    /// Why inline asm cannot hold it, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        let name = InstructionName::new(&self.name);
        let is_parameter = name.spaces().any(|space| space.is_param());
        match name.opcode {
            Opcode::Bra | Opcode::Brx | Opcode::Call | Opcode::Ret => Some(
                "It leaves the asm, which no compiler expects. Write the branch, call or return in your own language.",
            ),
            Opcode::Unknown => Some("We do not know which of its operands it writes."),
            Opcode::Ld | Opcode::St if is_parameter => {
                Some("Only the compiler knows where a parameter is. Use the parameter itself.")
            }
            _ if self.values.iter().any(|value| value.kind.bits().is_none()) => {
                Some("It takes a name of the module, which no constraint can stand for.")
            }
            _ => None,
        }
    }
}
