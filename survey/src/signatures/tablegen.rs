//! Reads signatures from `llvm-tblgen --dump-json`, in the vocabulary of any release from 15 on.

use crate::{Error, Result};
use llvm_ir_parser::Type;
use ptx_explorer_registry::{OverloadKind, PREFIX, Signature};
use serde_json::Value;

/// Classes of property that leave the signature alone. LLVM is asked for the attributes they give.
const ATTRIBUTE_CLASSES: [&str; 10] = [
    "IntrinsicProperty",
    "NoCapture",
    "NoAlias",
    "NoUndef",
    "NonNull",
    "Align",
    "Dereferenceable",
    "ReadOnly",
    "WriteOnly",
    "ReadNone",
];

struct Reader<'a> {
    records: &'a Value,
    record: &'a str,
    signature: Signature,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The most derived class.
fn class(record: &Value) -> &str {
    list(&record["!superclasses"]).last().and_then(Value::as_str).unwrap_or_default()
}

impl<'a> Reader<'a> {
    fn follow(&self, reference: &Value) -> &'a Value {
        &self.records[reference["def"].as_str().unwrap_or_default()]
    }

    fn unknown(&self, what: String) -> Error {
        Error::Vocabulary { record: self.record.to_owned(), what }
    }

    fn new_slot(&mut self, kind: OverloadKind) -> Option<String> {
        self.signature.overloads.push(kind);
        Some(format!("${}", self.signature.overloads.len() - 1))
    }

    fn ty(&mut self, reference: &Value) -> Result<String> {
        let record = self.follow(reference);
        let value_type = record["VT"]["def"].as_str().unwrap_or_default();
        let text = match (class(record), value_type) {
            ("LLVMMatchType", _) => record["Number"]
                .as_u64()
                .or(record["OverloadIndex"].as_u64())
                .map(|slot| format!("${slot}")),
            ("LLVMType" | "LLVMAnyType", "iAny") => self.new_slot(OverloadKind::AnyInt),
            ("LLVMType" | "LLVMAnyType", "fAny") => self.new_slot(OverloadKind::AnyFloat),
            ("LLVMAnyPointerType", "iPTRAny" | "pAny") => self.new_slot(OverloadKind::AnyPtr),
            ("LLVMPointerType" | "LLVMQualPointerType", "iPTR") => {
                let space = record["AddrSpace"].as_u64().or(match list(&record["Sig"]) {
                    [_] => Some(0),
                    [_, space] => space.as_u64(),
                    _ => None,
                });
                space
                    .and_then(|space| space.try_into().ok())
                    .map(|space| Type::Ptr(space).to_string())
            }
            ("LLVMType", "MetadataVT") => Some(Type::Metadata.to_string()),
            ("LLVMType", _) => Type::from_mangled(value_type).map(|ty| ty.to_string()),
            _ => None,
        };
        text.ok_or_else(|| self.unknown(format!("the type {} ({value_type})", class(record))))
    }

    /// Properties come in any order, so immediates are collected before their ranges and names.
    fn property(&mut self, property: &Value) -> Result<()> {
        // `ArgNo` counts from 1; 0 is the result.
        let position =
            property["ArgNo"].as_u64().and_then(|number| (number as usize).checked_sub(1));
        let name = list(&property["Properties"])
            .iter()
            .find_map(|part| self.follow(part)["Name"].as_str());
        let has_default = !self.follow(&property["Default"])["Value"].is_null();
        let immediate = position.and_then(|position| self.signature.immediates.get_mut(&position));
        match (class(property), immediate) {
            ("ImmArg", _) if has_default => {
                return Err(self.unknown("an immediate with a default".into()));
            }
            ("ImmArg", _) => {
                self.signature.immediates.extend(position.map(|at| (at, Default::default())))
            }
            ("Range", Some(immediate)) => {
                immediate.range =
                    property["Lower"].as_i64().zip(property["Upper"].as_i64().map(|end| end - 1));
            }
            ("ArgInfo", Some(immediate)) => immediate.name = name.map(str::to_owned),
            ("Range" | "ArgInfo", None) => {}
            (other, _) if ATTRIBUTE_CLASSES.contains(&other) => {}
            (other, _) => return Err(self.unknown(format!("the property {other}"))),
        }
        Ok(())
    }

    fn read(mut self, intrinsic: &Value) -> Result<Signature> {
        for reference in list(&intrinsic["RetTypes"]) {
            let ty = self.ty(reference)?;
            self.signature.results.push(ty);
        }
        for reference in list(&intrinsic["ParamTypes"]) {
            let ty = self.ty(reference)?;
            self.signature.operands.push(ty);
        }
        let mut properties: Vec<_> =
            list(&intrinsic["IntrProperties"]).iter().map(|p| self.follow(p)).collect();
        properties.sort_by_key(|property| class(property) != "ImmArg");
        properties.into_iter().try_for_each(|property| self.property(property))?;
        self.signature.builtin = intrinsic["ClangBuiltinName"]
            .as_str()
            .filter(|name| !name.is_empty())
            .map(str::to_owned);
        Ok(self.signature)
    }
}

/// The NVVM intrinsics, sorted by name, without attributes.
pub fn signatures(json: &[u8]) -> Result<Vec<Signature>> {
    let records: Value = serde_json::from_slice(json)
        .map_err(|error| Error::Unexpected(format!("TableGen's JSON: {error}")))?;
    let mut signatures = Vec::new();
    for record in list(&records["!instanceof"]["Intrinsic"]).iter().filter_map(Value::as_str) {
        let name = match records[record]["LLVMName"].as_str() {
            Some("") | None => {
                format!("llvm.{}", record.trim_start_matches("int_").replace('_', "."))
            }
            Some(name) => name.to_owned(),
        };
        if let Some(name) = name.strip_prefix(PREFIX) {
            let signature = Signature { name: name.to_owned(), ..Signature::default() };
            signatures
                .push(Reader { records: &records, record, signature }.read(&records[record])?);
        }
    }
    signatures.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(signatures)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn read(operand: Value, property: Value) -> Result<Vec<Signature>> {
        let records = json!({
            "!instanceof": {"Intrinsic": ["int_nvvm_a_b", "int_other"]},
            "int_other": {"LLVMName": ""},
            "int_nvvm_a_b": {
                "LLVMName": "", "RetTypes": [{"def": "any"}],
                "ParamTypes": [{"def": "operand"}, {"def": "i32"}],
                "IntrProperties": [{"def": "property"}, {"def": "immarg"}],
            },
            "any": {"!superclasses": ["LLVMType", "LLVMAnyType"], "VT": {"def": "fAny"}},
            "i32": {"!superclasses": ["LLVMType"], "VT": {"def": "i32"}},
            "immarg": {"!superclasses": ["IntrinsicProperty", "ImmArg"], "ArgNo": 2},
            "three": {"Value": 3},
            "operand": operand,
            "property": property,
        });
        signatures(records.to_string().as_bytes())
    }

    fn pointer() -> Value {
        json!({"!superclasses": ["LLVMQualPointerType"], "VT": {"def": "iPTR"}, "Sig": [24, 7]})
    }

    fn range() -> Value {
        json!({"!superclasses": ["Range"], "ArgNo": 2, "Lower": 1, "Upper": 3})
    }

    #[test]
    fn a_record_becomes_a_signature_with_a_closed_range() {
        let [signature] = &read(pointer(), range()).unwrap()[..] else { panic!() };
        assert_eq!(signature.name, "a.b");
        assert_eq!(signature.results, ["$0"]);
        assert_eq!(signature.operands, ["ptr addrspace(7)", "i32"]);
        assert_eq!(signature.immediates[&1].range, Some((1, 2)));
    }

    #[test]
    fn unknown_vocabulary_stops_the_survey() {
        let error = |operand, property| read(operand, property).unwrap_err().to_string();
        let extended = json!({"!superclasses": ["LLVMMatchType", "LLVMExtendedType"], "Number": 0});
        assert!(error(extended, range()).contains("`int_nvvm_a_b` uses the type LLVMExtendedType"));
        assert!(
            error(pointer(), json!({"!superclasses": ["RangeSet"], "ArgNo": 2}))
                .contains("RangeSet")
        );
        let default = json!({"!superclasses": ["ImmArg"], "ArgNo": 2, "Default": {"def": "three"}});
        assert!(error(pointer(), default).contains("an immediate with a default"));
    }
}
