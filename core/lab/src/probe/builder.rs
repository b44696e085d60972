//! The parts of the kernel and its launch, as they grow.

use super::{
    lowered::Lowered,
    operands::{Role, elements, tensor_map},
};
use llvm_ir_parser::{Function, Opcode, Statement, Type, Typed, Value, Variable};
use ptx_explorer_launch::{Argument, Buffer, Element, Fill, Launch};

/// The 32-bit words of memory behind a pointer: so many for each lane of a warp.
const WORDS_PER_LANE: u64 = 8;

pub const WORD: Type = Type::Int(32);
pub const SHARED: Type = Type::Ptr(3);
const GLOBAL: Type = Type::Ptr(1);

/// The value that tells the lanes apart.
const LANE: &str = "the.lane";

pub struct Builder {
    pub launch: Launch,
    pub variables: Vec<Variable>,
    /// With all that stands before the call.
    pub kernel: Function,
    pub after: Vec<Statement>,
    /// Copies shared memory back into its buffers.
    pub copies_back: Vec<Statement>,
    pub columns: Vec<String>,
    pub memories: Vec<String>,
}

/// The address of the lane's own `ty` in an array.
fn own_place(ty: &Type, array: &Typed) -> Statement {
    Statement::element_pointer(ty, array, &Typed::local(&WORD, LANE))
}

impl Builder {
    pub fn new() -> Self {
        let mut kernel = Function::new("main", Type::Void);
        kernel.add_prefix("ptx_kernel");
        let asm = Value::Asm {
            template: "mov.u32 $0, %laneid;".into(),
            constraints: "=r".into(),
            has_side_effects: false,
        };
        kernel.push(Statement::call(&WORD, &asm, &[]).named(LANE));
        let (launch, variables, after, copies_back, columns, memories) = Default::default();
        Self { launch, variables, kernel, after, copies_back, columns, memories }
    }

    fn buffer(&mut self, name: &str, element: Element, count: u64, fill: Fill) {
        self.launch.buffers.insert(name.into(), Buffer { element, count: Some(count), fill });
    }

    /// Passes a buffer as `%name.all`.
    fn pass(&mut self, name: &str) -> Typed {
        self.launch.args.push(Argument::Buffer { name: name.into(), offset: 0 });
        Typed::new(&GLOBAL, self.kernel.add_parameter(GLOBAL, format!("{name}.all")))
    }

    pub fn shared_variable(&mut self, name: &str, ty: Type, alignment: u64) -> Typed {
        let variable = Variable::new(name, 3, ty, Some(Value::Undef));
        self.variables.push(variable.linkage("internal").aligned(alignment));
        Typed::new(&SHARED, Value::Global(name.into()))
    }

    /// A buffer with a value for each lane. Gives the lane's address in it, and what computes that.
    fn column(
        &mut self,
        name: &str,
        ty: &Type,
        lanes: u32,
        fill: Fill,
    ) -> Result<(Typed, Statement), String> {
        let (element, each) = elements(ty)?;
        self.buffer(name, element, each * u64::from(lanes), fill);
        let (all, place) = (self.pass(name), format!("{name}.at"));
        self.columns.push(name.into());
        Ok((Typed::local(&GLOBAL, &place), own_place(ty, &all).named(place)))
    }

    pub fn input(
        &mut self,
        name: &str,
        value: &str,
        ty: &Type,
        lanes: u32,
        fill: Fill,
    ) -> Result<(), String> {
        let (place, address) = self.column(name, ty, lanes, fill)?;
        self.kernel.extend([address, Statement::load(ty, &place).named(value)]);
        Ok(())
    }

    pub fn output(&mut self, name: &str, ty: &Type, lanes: u32) -> Result<(), String> {
        let (place, address) = self.column(name, ty, lanes, Fill::default())?;
        self.after.extend([address, Statement::store(&Typed::local(ty, name), &place)]);
        Ok(())
    }

    /// Makes `%name` of a pointer.
    pub fn cast(&mut self, name: &str, from: &Typed, to: &Type) {
        let op = if from.ty == *to { Opcode::BitCast } else { Opcode::AddrSpaceCast };
        self.kernel.push(Statement::cast(op, from, to).named(name));
    }

    /// Gives a buffer a copy in shared memory. Each lane copies a part in, and later back.
    fn shared_copy(&mut self, name: &str, memory: &str, buffer: &Typed, lanes: u32) -> Typed {
        let words = 32 * WORDS_PER_LANE;
        let variable = self.shared_variable(memory, Type::Array(words, Box::new(WORD)), 128);
        let part = Type::Vector(words as u32 / lanes, Box::new(WORD));
        let [home, copy, old, new] =
            ["home", "copy", "old", "new"].map(|role| format!("{name}.{role}"));
        self.kernel.extend([
            own_place(&part, buffer).named(&home),
            own_place(&part, &variable).named(&copy),
        ]);
        let (home, copy) = (Typed::local(&GLOBAL, home), Typed::local(&SHARED, copy));
        let transfer = |from, value: String, to| {
            [
                Statement::load(&part, from).aligned(16).named(&value),
                Statement::store(&Typed::local(&part, value), to).aligned(16),
            ]
        };
        self.kernel.extend(transfer(&home, old, &copy));
        self.copies_back.extend(transfer(&copy, new, &home));
        variable
    }

    fn memory(&mut self, name: &str, start: i64) -> String {
        let memory = format!("{name}.memory");
        let fill = Fill::Ramp { start: start.into(), step: 1.into() };
        self.buffer(&memory, Element::U32, 32 * WORDS_PER_LANE, fill);
        self.memories.push(memory.clone());
        memory
    }

    /// Makes `%name` point into memory of its own, at `%name.offset`.
    pub fn pointer(
        &mut self,
        (name, position): (&str, usize),
        ty: &Type,
        role: Role,
        lanes: u32,
        ptx: &Lowered<'_>,
    ) {
        let memory = self.memory(name, 1000 * position as i64);
        if role == Role::Map {
            self.launch.args.push(Argument::TensorMap(Box::new(tensor_map(&memory, ptx))));
            let map = Typed::local(&Type::Ptr(0), format!("{name}.map"));
            let attributes = ["byval([128 x i8])", "align 64", "\"nvvm.grid_constant\""];
            self.kernel.add_parameter_with(map.clone(), &attributes);
            return self.cast(name, &map, ty);
        }
        let mut base = self.pass(&memory);
        if role == Role::Shared {
            base = self.shared_copy(name, &memory, &base, lanes);
        }
        let (offset, sum) = (Typed::local(&WORD, format!("{name}.offset")), format!("{name}.sum"));
        self.kernel.push(Statement::element_pointer(&Type::Int(8), &base, &offset).named(&sum));
        self.cast(name, &Typed::local(&base.ty, sum), ty);
    }
}
