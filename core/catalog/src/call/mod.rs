//! Builds the IR of one call. The survey probes with the very module that users are shown.

mod atomic;
mod source;

pub use atomic::{SYSTEM_SCOPE, atomic_choices, atomic_construct};
pub use source::CallModule;

use llvm_ir_parser::{Declaration, Function, Module, Statement, Type, Value};
use ptx_explorer_measured::{PREFIX, Signature};

pub const TRIPLE: &str = "nvptx64-nvidia-cuda";

/// The function that makes the call in a module of its own.
pub const EXAMPLE: &str = "example";

const LOCAL_SPACE: u32 = 5;

/// The attributes that keep a call of a warp-wide instruction where it was written.
pub const GUARDS: [&str; 2] = ["convergent", "nomerge"];

/// An intrinsic with its overload slots filled and an argument for each operand.
#[derive(Debug, Clone, PartialEq)]
pub struct Call<'a> {
    pub signature: &'a Signature,
    pub overloads: Vec<Type>,
    pub result: Type,
    pub operands: Vec<(Type, Argument)>,
    /// On the call itself.
    pub attributes: &'static [&'static str],
}

#[derive(Debug, Clone, PartialEq)]
pub enum Argument {
    /// A parameter of the calling function.
    Register,
    Constant(Value),
    /// The address of a constant string.
    Text(&'static str),
    /// The address of a global variable, as a pointer or as metadata.
    Variable,
}

impl Argument {
    pub fn is_address(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Variable)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the registry gives `{name}` the type `{ty}`, which cannot be read")]
pub struct BadType {
    name: String,
    ty: String,
}

/// Operands that are not `immarg`, and still lower only from one kind of constant.
fn required_argument(name: &str) -> Option<Argument> {
    match name {
        "reflect" => Some(Argument::Text("__CUDA_ARCH")),
        "texsurf.handle" | "texsurf.handle.internal" => Some(Argument::Variable),
        _ => None,
    }
}

/// The type in which these results are returned.
pub(crate) fn one_or_struct(mut types: Vec<Type>) -> Type {
    if types.len() > 1 { Type::Struct(types) } else { types.pop().unwrap_or(Type::Void) }
}

impl<'a> Call<'a> {
    /// Every ordinary operand is in a register, and every immediate is zero.
    pub fn new(signature: &'a Signature, overloads: Vec<Type>) -> Result<Self, BadType> {
        let concrete = |ty: &String| {
            let parsed = match Signature::slot(ty) {
                Some(slot) => overloads.get(slot).cloned(),
                None => ty.parse().ok(),
            };
            parsed.ok_or_else(|| BadType { name: signature.name.clone(), ty: ty.clone() })
        };
        let result =
            one_or_struct(signature.results.iter().map(concrete).collect::<Result<_, _>>()?);
        let argument = required_argument(&signature.name).unwrap_or(Argument::Register);
        let operands = signature.operands.iter().map(|ty| Ok((concrete(ty)?, argument.clone())));
        let operands = operands.collect::<Result<_, _>>()?;
        let mut call = Self { signature, overloads, result, operands, attributes: &[] };
        signature.immediates.keys().for_each(|&position| call.set_immediate(position, 0));
        Ok(call)
    }

    pub fn set_immediate(&mut self, position: usize, value: i64) {
        if let Some((ty, argument)) = self.operands.get_mut(position) {
            *argument = Argument::Constant(match ty {
                Type::Int(1) => Value::Bool(value != 0),
                _ => Value::Int(value.into()),
            });
        }
    }

    /// With `llvm.nvvm.` and the overload suffixes.
    pub fn callee(&self) -> String {
        let suffixes: String =
            self.overloads.iter().map(|ty| format!(".{}", ty.mangled())).collect();
        format!("{PREFIX}{}{suffixes}", self.signature.name)
    }

    /// The declaration with no attribute but `immarg`.
    pub fn bare_declaration(&self) -> Declaration {
        let mut declaration = Declaration::new(self.callee(), self.result.clone());
        for (position, (ty, _)) in self.operands.iter().enumerate() {
            let immarg =
                self.signature.immediates.contains_key(&position).then(|| "immarg".to_owned());
            declaration.add_parameter(ty.clone(), immarg);
        }
        declaration
    }

    pub fn declaration(&self) -> Declaration {
        let signature = self.signature;
        let mut declaration = Declaration::new(self.callee(), self.result.clone());
        for (position, (ty, _)) in self.operands.iter().enumerate() {
            let attributes = signature.operand_attributes.get(&position);
            declaration.add_parameter(ty.clone(), attributes.into_iter().flatten().cloned());
        }
        declaration.add_result_attributes(signature.result_attributes.iter().cloned());
        declaration.add_attributes(signature.attributes.iter().cloned());
        declaration
    }

    /// Whether it is an intrinsic that gives a value, and touches no pointer.
    pub fn has_plain_values(&self) -> bool {
        let mut types = self.operands.iter().map(|(ty, _)| ty).chain([&self.result]);
        self.signature.pattern.is_none() && types.all(|ty| !matches!(ty, Type::Ptr(_) | Type::Void))
    }

    /// With a local value for each operand that is not a constant.
    pub fn instruction(&self, name_of: impl Fn(usize) -> String) -> Statement {
        let arguments =
            self.operands.iter().enumerate().map(|(at, (_, argument))| match argument {
                Argument::Constant(value) => value.clone(),
                _ => Value::Local(name_of(at)),
            });
        self.bare_declaration().call(arguments).attributes(self.attributes)
    }

    fn immediate(&self, position: usize) -> Option<usize> {
        match self.operands.get(position)?.1 {
            Argument::Constant(Value::Int(value)) => value.try_into().ok(),
            _ => None,
        }
    }

    pub fn is_kernel_property(&self) -> bool {
        self.signature.name.starts_with("kernel.")
    }

    /// Whether its module is to be built through LLVM's API, and not read.
    pub fn is_in_memory(&self) -> bool {
        let position = self.signature.pattern.as_ref().and_then(|pattern| pattern.in_memory);
        position.and_then(|position| self.immediate(position)) == Some(1)
    }

    /// In a device function. A kernel would not do: it cannot return, and LLVM rewrites its
    /// pointers.
    fn add_to(&self, module: &mut Module, function: &str, name_of: impl Fn(usize) -> String) {
        let declaration = self.declaration();
        let mut function = Function::new(function, self.result.clone());
        let space = self.operands.iter().find_map(|(ty, _)| match ty {
            Type::Ptr(space) => Some(*space),
            _ => None,
        });
        let space = space.unwrap_or(0);
        let arguments =
            self.operands.iter().enumerate().map(|(at, (ty, argument))| match argument {
                Argument::Register => function.add_parameter(ty.clone(), name_of(at)),
                Argument::Constant(value) => value.clone(),
                Argument::Text(text) => module.add_string(&format!("text{space}"), space, text),
                Argument::Variable => {
                    let name = format!("handle{space}");
                    let address = module.add_variable(&name, space, Type::Int(64), Value::Int(0));
                    match ty {
                        Type::Metadata => Value::Metadata(Type::Ptr(space), Box::new(address)),
                        _ => address,
                    }
                }
            });
        let arguments = arguments.collect();
        let attributes = self.attributes.iter().map(|&word| word.to_owned());
        let result = function.call_with_attributes(&declaration, arguments, "result", attributes);
        function.ret(result);
        module.declare(declaration);
        module.define(function);
    }

    /// Whether an operand, the result or a construct's stack points into one of `spaces`.
    pub fn has_pointer_into(&self, spaces: &[u32]) -> bool {
        let mut types = self.operands.iter().map(|(ty, _)| ty).chain([&self.result]);
        let uses_stack = self.signature.pattern.as_ref().is_some_and(|pattern| pattern.uses_stack);
        uses_stack && spaces.contains(&LOCAL_SPACE)
            || types.any(|ty| matches!(ty.scalar(), Type::Ptr(space) if spaces.contains(space)))
    }
}
