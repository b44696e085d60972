//! A kernel's parameter, of IR or of PTX, and whether an argument fits it.

use crate::{Argument, Launch, LaunchError, names::clipped};
use ptx_explorer_ptx::{Declaration, TypeKind};

#[derive(Debug)]
pub(crate) struct Slot {
    /// As a message shows it.
    pub text: String,
    /// `None` for a type that has no size.
    pub bytes: Option<u64>,
    pub alignment: u64,
    /// `None` if it takes floats and integers alike.
    pub is_float: Option<bool>,
}

impl Slot {
    pub fn of_ptx(parameter: &Declaration<'_>) -> Self {
        let count = parameter.length().map(|count| format!("[{count}]")).unwrap_or_default();
        let ty = parameter.ty.map(|ty| format!(".{ty}")).unwrap_or_default();
        // Old LLVMs declare a half as an integer, and newer ones everything as plain bits.
        let telling = parameter.ty.filter(|ty| ty.bits() > 16 && ty.kind() != TypeKind::Bits);
        let natural = parameter.ty.map_or(1, |ty| u64::from(ty.bits() / 8));
        Self {
            text: format!(".param {ty}{count}"),
            bytes: parameter.bytes(),
            alignment: parameter.alignment.unwrap_or(natural).max(1),
            is_float: telling.map(|ty| ty.kind() == TypeKind::Float),
        }
    }

    fn has_size_of(&self, argument: &Argument) -> bool {
        let padded = match argument {
            Argument::Struct(it) => it.end().checked_next_multiple_of(self.alignment),
            _ => None,
        };
        self.bytes.is_some_and(|bytes| bytes == argument.size() || Some(bytes) == padded)
    }

    pub fn takes(&self, argument: &Argument) -> bool {
        let is_float = match argument {
            // Neither IR nor PTX has a parameter that is a float of 8 bits.
            Argument::Scalar(element, _) => Some(element.is_float() && element.bytes() > 1),
            Argument::Buffer { .. } => Some(false),
            _ => None,
        };
        self.has_size_of(argument) && is_float.zip(self.is_float).is_none_or(|(a, b)| a == b)
    }

    /// The sizes, for the end of a message, if they are what is wrong.
    fn sizes(&self, argument: &Argument) -> String {
        match self.bytes.filter(|_| !self.has_size_of(argument)) {
            Some(bytes) => {
                format!(": the argument has {} bytes, and the parameter {bytes}", argument.size())
            }
            None => String::new(),
        }
    }
}

impl Launch {
    /// The arguments, with each struct padded to the size of its parameter.
    pub(crate) fn arguments_for(
        &self,
        kernel: &str,
        slots: &[Slot],
    ) -> Result<Vec<Argument>, LaunchError> {
        let refuse = |message| Err(LaunchError(message));
        if slots.len() != self.args.len() {
            let (wanted, given) = (slots.len(), self.args.len());
            return refuse(format!("`{kernel}` has {wanted} parameters, and `args` has {given}"));
        }
        let mut arguments = self.args.clone();
        for (at, (slot, argument)) in slots.iter().zip(&mut arguments).enumerate() {
            if !slot.takes(argument) {
                let (kind, text, sizes) =
                    (argument.kind(), clipped(&slot.text), slot.sizes(argument));
                return refuse(format!(
                    "`args[{at}]` is {kind}, and `{kernel}` takes `{text}` there{sizes}"
                ));
            }
            if let Argument::Struct(it) = argument {
                it.pad_to(slot.bytes.unwrap_or(0))
                    .map_err(|cause| LaunchError(format!("`args[{at}]`: {cause}")))?;
            }
        }
        for leaf in self.leaves() {
            if let Argument::TensorMap(map) = leaf.argument
                && let Some(problem) = map.problems().first()
            {
                let (path, field, message) = (leaf.path, problem.field, &problem.message);
                return refuse(format!("`{path}`: the driver refuses `{field}`: {message}"));
            }
        }
        Ok(arguments)
    }
}
