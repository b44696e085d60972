//! Builds a module from declarations, global variables and functions.

use crate::{
    Statement, Type, Typed, Value,
    spelling::{Name, spaced},
};

/// A module. It prints as IR text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Module {
    pub(crate) triple: Option<String>,
    pub(crate) globals: Vec<Variable>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) functions: Vec<Function>,
}

/// A global variable. It prints as its line.
#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub(crate) name: String,
    pub(crate) linkage: Option<&'static str>,
    pub(crate) space: u32,
    pub(crate) is_constant: bool,
    pub(crate) ty: Type,
    pub(crate) initializer: Option<Value>,
    pub(crate) alignment: Option<u64>,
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

/// A function. It prints as its definition.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub(crate) name: String,
    pub(crate) result: Type,
    pub(crate) prefix: Vec<String>,
    pub(crate) parameters: Vec<String>,
    pub(crate) attributes: Vec<String>,
    /// Whole lines.
    pub(crate) body: String,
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
        self.add_global(Variable::new(name, space, ty, Some(initializer)))
    }

    /// Adds a constant C string in an address space, unless it is there, and gives its address.
    pub fn add_string(&mut self, name: &str, space: u32, text: &str) -> Value {
        let bytes: Vec<u8> = text.bytes().chain([0]).collect();
        let ty = Type::Array(bytes.len() as u64, Box::new(Type::Int(8)));
        let string = Variable::new(name, space, ty, Some(Value::Bytes(bytes))).linkage("private");
        self.add_global(Variable { is_constant: true, ..string })
    }

    /// Adds a variable, unless one of that name is there, and gives its address.
    pub fn add_global(&mut self, global: Variable) -> Value {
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

impl Variable {
    /// One without an initializer is `external`.
    pub fn new(name: &str, space: u32, ty: Type, initializer: Option<Value>) -> Self {
        let (name, linkage) = (name.into(), initializer.is_none().then_some("external"));
        Self { name, linkage, space, is_constant: false, ty, initializer, alignment: None }
    }

    /// With a linkage such as `internal`.
    pub fn linkage(self, linkage: &'static str) -> Self {
        Self { linkage: Some(linkage), ..self }
    }

    /// With an alignment.
    pub fn aligned(self, bytes: u64) -> Self {
        Self { alignment: Some(bytes), ..self }
    }
}

impl Declaration {
    /// A declaration with no parameters and no attributes.
    pub fn new(name: impl Into<String>, result: Type) -> Self {
        let (result_attributes, parameters, attributes) = Default::default();
        Self { name: name.into(), result, result_attributes, parameters, attributes }
    }

    /// The same, with these parameters added.
    pub fn taking(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.parameters.extend(types.into_iter().map(|ty| (ty, Vec::new())));
        self
    }

    /// A call of it, with one argument for each parameter.
    pub fn call(&self, arguments: impl IntoIterator<Item = Value>) -> Statement {
        let typed =
            self.parameters.iter().zip(arguments).map(|((ty, _), value)| Typed::new(ty, value));
        Statement::call(&self.result, &Value::Global(self.name.clone()), &typed.collect::<Vec<_>>())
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
        let (prefix, parameters, attributes, body) = Default::default();
        Self { name: name.into(), result, prefix, parameters, attributes, body }
    }

    /// Adds a parameter, and gives the value that names it.
    pub fn add_parameter(&mut self, ty: Type, name: impl Into<String>) -> Value {
        let value = Value::Local(name.into());
        self.add_parameter_with(Typed { ty, value: value.clone() }, &[]);
        value
    }

    /// Adds a parameter, with attributes spelt as in IR.
    pub fn add_parameter_with(&mut self, parameter: Typed, attributes: &[&str]) {
        self.parameters.push(format!("{}{} {}", parameter.ty, spaced(attributes), parameter.value));
    }

    /// Adds a word before the result: a linkage, or a calling convention.
    pub fn add_prefix(&mut self, word: &str) {
        self.prefix.push(word.into());
    }

    /// Adds attributes of the function, spelt as in IR.
    pub fn add_attributes(&mut self, attributes: impl IntoIterator<Item = String>) {
        self.attributes.extend(attributes);
    }

    /// Starts a basic block. The first needs no label.
    pub fn start_block(&mut self, label: &str) {
        self.body += &format!("{}:\n", Name(label));
    }

    /// Appends an instruction to the last block.
    pub fn push(&mut self, statement: Statement) {
        self.extend([statement]);
    }

    /// Appends [`Statement`]s, or lines that are already spelt as IR.
    pub fn extend(&mut self, lines: impl IntoIterator<Item: std::fmt::Display>) {
        for line in lines {
            self.body += &format!("  {line}\n");
        }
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
        let attributes = Vec::from_iter(attributes);
        self.push(callee.call(arguments).attributes(&attributes).named(name));
        (callee.result != Type::Void).then(|| Value::Local(name.into()))
    }

    /// Appends `ret`.
    pub fn ret(&mut self, value: Option<Value>) {
        self.push(Statement::ret(value.map(|value| Typed::new(&self.result, value))));
    }
}
