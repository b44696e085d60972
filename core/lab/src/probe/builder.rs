//! The kernel and its launch, as they grow.

use super::{
    asm::{WORD, asm_giving, copy_words},
    subject::{Operand, Subject},
    values,
};
use llvm_ir_parser::{Function, Module, Opcode, Statement, Type, Typed, Value, Variable};
use ptx_explorer_launch::{Argument, Buffer, Element, Fill, Launch, Shape, tensor_map::TensorMap};
use serde::{Deserialize, Serialize};

pub const SHARED: Type = Type::Ptr(3);
pub const GLOBAL: Type = Type::Ptr(1);
/// Suits every swizzle.
const TILE_ALIGNMENT: u64 = 1024;
/// The value that tells the lanes apart.
const LANE: &str = "the.lane";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProbeInput {
    pub name: String,
    pub kind: String,
    /// As given, or the default: a number, a list that repeats over the lanes, or a formula of `lane`.
    pub value: String,
    /// Why `value` cannot be used. The launch has zeros in its place, and is not to be run.
    pub problem: Option<String>,
}

pub struct Builder<'a> {
    /// What the user typed, by operand name.
    given: &'a [(String, String)],
    /// Those that have values of their own: 1, or a warp.
    pub lanes: u32,
    /// Of a block.
    pub threads: u32,
    pub launch: Launch,
    pub module: Module,
    pub kernel: Function,
    pub inputs: Vec<ProbeInput>,
    pub columns: Vec<String>,
    pub memories: Vec<String>,
}

/// A buffer's copy in shared memory.
pub struct Tile {
    pub pointer: Typed,
    /// The same as a 32-bit number.
    pub address: Typed,
    /// Copies it back into the buffer.
    pub copy_back: Statement,
}

/// The type of a buffer's elements, and how many of them make one value.
fn elements(ty: &Type) -> Result<(Element, u64), String> {
    let element = match ty.scalar() {
        Type::Int(1 | 8) => Element::U8,
        Type::Int(16) => Element::I16,
        Type::Int(32) => Element::I32,
        Type::Int(64) | Type::Ptr(_) => Element::I64,
        Type::Int(128) => return Ok((Element::I64, 2)),
        Type::Half => Element::F16,
        Type::BFloat => Element::Bf16,
        Type::Float => Element::F32,
        Type::Double => Element::F64,
        _ => return Err(format!("a value of type `{ty}` cannot be given")),
    };
    Ok((element, if let Type::Vector(lanes, _) = ty { (*lanes).into() } else { 1 }))
}

pub fn ramp(start: i64) -> Fill {
    Fill::Ramp { start: start.into(), step: 1.into() }
}

impl<'a> Builder<'a> {
    pub fn new(given: &'a [(String, String)], lanes: u32, threads: u32) -> Self {
        let mut kernel = Function::new("main", Type::Void);
        kernel.add_prefix("ptx_kernel");
        let lane = if lanes == 1 { "0" } else { "%laneid" };
        kernel.push(asm_giving(&WORD, &format!("mov.u32 $0, {lane};"), &[]).named(LANE));
        let launch = Launch { block: Some(Shape([threads, 1, 1])), ..Launch::default() };
        let (module, (inputs, columns, memories)) = (Module::new(), Default::default());
        Self { given, lanes, threads, launch, module, kernel, inputs, columns, memories }
    }

    /// Adds a statement, and gives its value.
    pub fn define(&mut self, name: &str, ty: &Type, statement: Statement) -> Typed {
        self.kernel.push(statement.named(name));
        Typed::local(ty, name)
    }

    /// What `body` adds runs only in the threads for which `condition` holds.
    pub fn only_if<T>(
        &mut self,
        condition: &Typed,
        label: &str,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.kernel.extend([format!("br {condition}, label %{label}, label %{label}.done")]);
        self.kernel.start_block(label);
        let result = body(self);
        self.kernel.extend([format!("br label %{label}.done")]);
        self.kernel.start_block(&format!("{label}.done"));
        result
    }

    pub fn add_buffer(&mut self, name: &str, element: Element, count: u64, fill: Fill) {
        self.launch.buffers.insert(name.into(), Buffer::new(element, count, fill));
    }

    /// Passes a buffer as `%name.all`.
    pub fn pass(&mut self, name: &str) -> Typed {
        self.launch.args.push(Argument::Buffer { name: name.into(), offset: 0 });
        Typed::new(&GLOBAL, self.kernel.add_parameter(GLOBAL, format!("{name}.all")))
    }

    /// Passes a tensor map as `%name.map`.
    pub fn pass_map(&mut self, name: &str, map: TensorMap) -> Typed {
        self.launch.args.push(Argument::TensorMap(Box::new(map)));
        let pointer = Typed::local(&Type::Ptr(0), format!("{name}.map"));
        let attributes = ["byval([128 x i8])", "align 64", "\"nvvm.grid_constant\""];
        self.kernel.add_parameter_with(pointer.clone(), &attributes);
        pointer
    }

    /// Adds `name.memory`, a buffer of 32-bit elements that is shown afterwards.
    pub fn memory(&mut self, name: &str, element: Element, count: u64, fill: Fill) -> String {
        let memory = format!("{name}.memory");
        self.add_buffer(&memory, element, count, fill);
        self.memories.push(memory.clone());
        memory
    }

    /// Gives a pointer to it, and the same as a 32-bit number.
    pub fn shared_variable(&mut self, name: &str, ty: Type, alignment: u64) -> (Typed, Typed) {
        let variable = Variable::new(name, 3, ty, Some(Value::Undef));
        let variable = variable.linkage("internal").aligned(alignment);
        let pointer = Typed::new(&SHARED, self.module.add_global(variable));
        let cast = Statement::cast(Opcode::PtrToInt, &pointer, &WORD);
        (pointer, self.define(&format!("{name}.address"), &WORD, cast))
    }

    /// Copies a buffer of words into shared memory. Each thread copies a part.
    pub fn tile(&mut self, buffer: &str, words: u64) -> Tile {
        let (home, ty) = (self.pass(buffer), Type::Array(words, Box::new(WORD)));
        let (pointer, address) = self.shared_variable(buffer, ty, TILE_ALIGNMENT);
        let copy = |is_inward| copy_words(is_inward, [&home, &address], words, self.threads);
        let (copy_in, copy_back) = (copy(true), copy(false));
        self.kernel.push(copy_in);
        Tile { pointer, address, copy_back }
    }

    /// A buffer with a value for each lane. Gives the lane's address in it.
    fn column(&mut self, name: &str, ty: &Type, fill: Fill) -> Result<Typed, String> {
        let (element, each) = elements(ty)?;
        self.add_buffer(name, element, each * u64::from(self.lanes), fill);
        self.columns.push(name.into());
        let place = Statement::element_pointer(ty, &self.pass(name), &Typed::local(&WORD, LANE));
        Ok(self.define(&format!("{name}.at"), &GLOBAL, place))
    }

    /// Loads `into` with what the user gave for an operand, or else with its `usual` value.
    pub fn ask(&mut self, name: &str, kind: &str, into: &Typed, usual: &str) -> Result<(), String> {
        let given =
            self.given.iter().find(|(operand, text)| operand == name && !text.trim().is_empty());
        let usual = &usual[..usual.find(',').filter(|_| self.lanes == 1).unwrap_or(usual.len())];
        let value = given.map_or(usual, |(_, text)| text).to_owned();
        let fill = values::fill(&value, elements(&into.ty)?, self.lanes);
        let place = self.column(name, &into.ty, fill.clone().unwrap_or_default())?;
        self.kernel.push(Statement::load(&into.ty, &place).defining(into.value.clone()));
        self.inputs.push(ProbeInput {
            name: name.into(),
            kind: kind.into(),
            value,
            problem: fill.err(),
        });
        Ok(())
    }

    /// For an operand that takes the value as it is.
    pub fn ask_value(
        &mut self,
        Operand { name, ty, .. }: Operand<'_>,
        usual: &str,
    ) -> Result<(), String> {
        self.ask(name, &ty.to_string(), &Typed::local(ty, name), usual)
    }

    /// For an operand that is an address: gives how far into its memory it points.
    pub fn ask_offset(&mut self, name: &str, kind: &str, usual: &str) -> Result<Typed, String> {
        let offset = Typed::local(&WORD, format!("{name}.offset"));
        self.ask(name, kind, &offset, usual).map(|()| offset)
    }

    /// Shows the value `%name`.
    pub fn output(&mut self, name: &str, ty: &Type) -> Result<(), String> {
        let place = self.column(name, ty, Fill::default())?;
        self.kernel.push(Statement::store(&Typed::local(ty, name), &place));
        Ok(())
    }

    /// Makes an operand of a pointer.
    pub fn point(&mut self, Operand { name, ty, .. }: Operand<'_>, at: &Typed) {
        let op = if at.ty == *ty { Opcode::BitCast } else { Opcode::AddrSpaceCast };
        self.define(name, ty, Statement::cast(op, at, ty));
    }

    pub fn call(&mut self, Subject { call, names, .. }: &Subject<'_>) {
        self.kernel.push(call.instruction(|position| names[position].to_owned()).named("result"));
    }

    /// Shows what the call gave.
    pub fn results(&mut self, ty: &Type) -> Result<(), String> {
        let Type::Struct(fields) = ty else {
            return if *ty == Type::Void { Ok(()) } else { self.output("result", ty) };
        };
        fields.iter().enumerate().try_for_each(|(at, field)| {
            let name = format!("result.{at}");
            self.define(&name, field, Statement::extract_value(&Typed::local(ty, "result"), at));
            self.output(&name, field)
        })
    }
}
