//! Builds a module from declarations, global variables and straight-line functions.

use crate::{Type, Value};

/// A module. It prints as IR text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Module {
    pub(crate) triple: Option<String>,
    pub(crate) globals: Vec<Global>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) functions: Vec<Function>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Global {
    pub name: String,
    pub space: u32,
    pub ty: Type,
    pub initializer: Value,
    pub constant: bool,
}

/// A function that is declared, not defined. It prints as its `declare` line.
#[derive(Debug, Clone, PartialEq)]
pub struct Declaration {
    pub(crate) name: String,
    pub(crate) result: Type,
    pub(crate) result_attributes: Vec<String>,
    pub(crate) parameters: Vec<(Type, Vec<String>)>,
    pub(crate) attributes: Vec<String>,
}

/// A function with one basic block. It prints as its definition.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub(crate) name: String,
    pub(crate) result: Type,
    pub(crate) parameters: Vec<(Type, Value)>,
    pub(crate) instructions: Vec<Instruction>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Instruction {
    Call {
        result: Option<Value>,
        ty: Type,
        callee: String,
        arguments: Vec<(Type, Value)>,
        attributes: Vec<String>,
    },
    Return(Option<Value>),
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the `target triple`.
    pub fn set_triple(&mut self, triple: impl Into<String>) {
        self.triple = Some(triple.into());
    }

    /// Adds a global variable in an address space, unless it is there, and gives its address.
    pub fn add_variable(&mut self, name: &str, space: u32, ty: Type, initializer: Value) -> Value {
        self.add_global(Global { name: name.into(), space, ty, initializer, constant: false })
    }

    /// Adds a constant C string in an address space, unless it is there, and gives its address.
    pub fn add_string(&mut self, name: &str, space: u32, text: &str) -> Value {
        let bytes: Vec<u8> = text.bytes().chain([0]).collect();
        let ty = Type::Array(bytes.len() as u64, Box::new(Type::Int(8)));
        let initializer = Value::Bytes(bytes);
        self.add_global(Global { name: name.into(), space, ty, initializer, constant: true })
    }

    fn add_global(&mut self, global: Global) -> Value {
        let address = Value::Global(global.name.clone());
        if self.globals.iter().all(|other| other.name != global.name) {
            self.globals.push(global);
        }
        address
    }

    /// Adds a declaration, unless one of that name is there.
    pub fn declare(&mut self, declaration: Declaration) {
        if self.declarations.iter().all(|other| other.name != declaration.name) {
            self.declarations.push(declaration);
        }
    }

    /// Adds a function.
    pub fn define(&mut self, function: Function) {
        self.functions.push(function);
    }
}

impl Declaration {
    /// A declaration with no parameters and no attributes.
    pub fn new(name: impl Into<String>, result: Type) -> Self {
        Self {
            name: name.into(),
            result,
            result_attributes: Vec::new(),
            parameters: Vec::new(),
            attributes: Vec::new(),
        }
    }

    /// Adds a parameter, with attributes spelt as in IR.
    pub fn add_parameter(&mut self, ty: Type, attributes: impl IntoIterator<Item = String>) {
        self.parameters.push((ty, attributes.into_iter().collect()));
    }

    /// Adds attributes of the function, spelt as in IR.
    pub fn add_attributes(&mut self, attributes: impl IntoIterator<Item = String>) {
        self.attributes.extend(attributes);
    }

    /// Adds attributes of the result, spelt as in IR.
    pub fn add_result_attributes(&mut self, attributes: impl IntoIterator<Item = String>) {
        self.result_attributes.extend(attributes);
    }
}

impl Function {
    /// A function with no parameters and an empty body.
    pub fn new(name: impl Into<String>, result: Type) -> Self {
        Self { name: name.into(), result, parameters: Vec::new(), instructions: Vec::new() }
    }

    /// Adds a parameter, and gives the value that names it.
    pub fn add_parameter(&mut self, ty: Type, name: impl Into<String>) -> Value {
        let value = Value::Local(name.into());
        self.parameters.push((ty, value.clone()));
        value
    }

    /// Appends a call with one argument for each parameter of `callee`. Gives its result, called
    /// `name`, unless that is `void`.
    pub fn call(
        &mut self,
        callee: &Declaration,
        arguments: Vec<Value>,
        name: &str,
    ) -> Option<Value> {
        self.call_with_attributes(callee, arguments, name, [])
    }

    /// As [`call`](Self::call), with function attributes on the call itself, spelt as in IR.
    pub fn call_with_attributes(
        &mut self,
        callee: &Declaration,
        arguments: Vec<Value>,
        name: &str,
        attributes: impl IntoIterator<Item = String>,
    ) -> Option<Value> {
        let result = (callee.result != Type::Void).then(|| Value::Local(name.into()));
        self.instructions.push(Instruction::Call {
            result: result.clone(),
            ty: callee.result.clone(),
            callee: callee.name.clone(),
            arguments: callee.parameters.iter().map(|(ty, _)| ty.clone()).zip(arguments).collect(),
            attributes: attributes.into_iter().collect(),
        });
        result
    }

    /// Appends `ret`.
    pub fn ret(&mut self, value: Option<Value>) {
        self.instructions.push(Instruction::Return(value));
    }
}
