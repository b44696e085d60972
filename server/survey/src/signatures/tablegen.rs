//! Reads signatures from `llvm-tblgen --dump-json`, in the vocabulary of any release from 15 on.

use crate::{Error, Result};
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Feature, Immediate, OverloadKind, PREFIX, Signature};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};
use std::collections::BTreeMap;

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

/// The closed intervals of a `RangeSet`: its one field that is a list of pairs.
fn intervals(property: &Value) -> Option<Vec<(i64, i64)>> {
    let pair = |pair: &Value| match list(pair) {
        [low, high] => low.as_i64().zip(high.as_i64()),
        _ => None,
    };
    let pairs = |field: &Value| list(field).iter().map(pair).collect::<Option<Vec<_>>>();
    property.as_object()?.values().filter_map(pairs).find(|pairs| !pairs.is_empty())
}

/// A property as `Class<Field=value, …>`.
fn spelt(property: &Value) -> String {
    let fields = property.as_object().into_iter().flatten();
    let fields = fields.filter(|(name, _)| !name.starts_with('!') && *name != "IsDefault");
    let field = |(name, value): (&String, &Value)| match value["printable"].as_str() {
        Some(printable) => format!("{name}={printable}"),
        None => format!("{name}={value}"),
    };
    format!("{}<{}>", class(property), fields.map(field).collect::<Vec<_>>().join(", "))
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
        let default = self.follow(&property["Default"])["Value"].as_i64();
        let immediate = position.and_then(|position| self.signature.immediates.get_mut(&position));
        match (class(property), immediate) {
            ("ImmArg", _) => {
                let immediate = Immediate { default, ..Immediate::default() };
                self.signature.immediates.extend(position.map(|at| (at, immediate)));
            }
            ("RangeSet", Some(immediate)) => {
                let Some(intervals) = intervals(property) else {
                    return Err(self.unknown(format!("the property {}", spelt(property))));
                };
                immediate.range = Some((intervals[0].0, intervals[intervals.len() - 1].1));
                immediate.intervals = if intervals.len() > 1 { intervals } else { Vec::new() };
            }
            ("Range", Some(immediate)) => {
                immediate.range =
                    property["Lower"].as_i64().zip(property["Upper"].as_i64().map(|end| end - 1));
            }
            ("ArgInfo", Some(immediate)) => immediate.name = name.map(str::to_owned),
            ("Range" | "ArgInfo", None) => {}
            (other, _) if ATTRIBUTE_CLASSES.contains(&other) => {}
            _ => self.signature.properties.push(spelt(property)),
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

/// Leaves out other targets' intrinsics. They would take hundreds of megabytes, and each ptxas that
/// the survey starts later is a fork of its whole heap.
fn records(json: &[u8]) -> Result<Value> {
    #[derive(Deserialize)]
    struct Owner {
        #[serde(rename = "TargetPrefix")]
        target: String,
    }
    let unexpected = |error| Error::Unexpected(format!("TableGen's JSON: {error}"));
    let all: BTreeMap<String, &RawValue> = serde_json::from_slice(json).map_err(unexpected)?;
    let mut kept = Map::new();
    for (name, record) in all {
        let owner = serde_json::from_str::<Owner>(record.get());
        if !owner.is_ok_and(|owner| !matches!(owner.target.as_str(), "" | "nvvm")) {
            kept.insert(name, serde_json::from_str(record.get()).map_err(unexpected)?);
        }
    }
    Ok(Value::Object(kept))
}

/// Each intrinsic's record, by its name in TableGen, with its name in IR.
fn intrinsics(records: &Value) -> impl Iterator<Item = (&str, String)> {
    let all = list(&records["!instanceof"]["Intrinsic"]).iter().filter_map(Value::as_str);
    all.map(|record| match records[record]["LLVMName"].as_str() {
        Some("") | None => {
            (record, format!("llvm.{}", record.trim_start_matches("int_").replace('_', ".")))
        }
        Some(name) => (record, name.to_owned()),
    })
}

/// The intrinsics that belong to no target. The name of one that is overloaded ends with `.*`.
pub fn generic(json: &[u8]) -> Result<Vec<Feature>> {
    let records = records(json)?;
    let generic = intrinsics(&records).filter(|(record, _)| records[record]["TargetPrefix"] == "");
    let feature = |(record, name): (&str, String)| {
        let mut reader = Reader { records: &records, record, signature: Signature::default() };
        let properties =
            list(&records[record]["IntrProperties"]).iter().map(|one| reader.follow(one));
        let immediates: Vec<_> = properties
            .filter(|one| class(one) == "ImmArg")
            .filter_map(|one| one["ArgNo"].as_u64())
            .collect();
        let (mut words, mut is_overloaded) = (Vec::new(), false);
        for side in ["RetTypes", "ParamTypes"] {
            words.extend((side == "ParamTypes").then(|| "=".to_owned()));
            for (ty, number) in list(&records[record][side]).iter().zip(1..) {
                let value_type = reader.follow(ty)["VT"]["def"].as_str().unwrap_or_default();
                is_overloaded |= value_type.ends_with("Any");
                let word = match value_type {
                    // LLVM 23 gives this value type to its vectors of floats too.
                    "iAny" if ty["def"].as_str().is_some_and(|name| name.contains("float")) => {
                        "float".into()
                    }
                    "iAny" => "int".into(),
                    "fAny" => "float".into(),
                    "iPTRAny" | "pAny" => "pointer".into(),
                    "vAny" | "Any" => "any".into(),
                    "isVoid" => "...".into(),
                    _ => reader
                        .ty(ty)
                        .ok()
                        .map_or("?".into(), |ty| ty.parse().map_or(ty, |ty: Type| ty.mangled())),
                };
                let is_immediate = side == "ParamTypes" && immediates.contains(&number);
                words.push(if is_immediate { format!("!{word}") } else { word });
            }
        }
        let name = format!("intrinsic {name}{}", if is_overloaded { ".*" } else { "" });
        Feature { name, signature: Some(words.join(",")), ..Feature::default() }
    };
    Ok(generic.map(feature).collect())
}

/// The NVVM intrinsics, sorted by name, without attributes.
pub fn signatures(json: &[u8]) -> Result<Vec<Signature>> {
    let (records, mut signatures) = (records(json)?, Vec::new());
    for (record, name) in intrinsics(&records) {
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
        let unreadable = json!({"!superclasses": ["RangeSet"], "ArgNo": 2});
        assert!(error(pointer(), unreadable).contains("RangeSet<ArgNo=2>"));
    }

    #[test]
    fn closed_intervals_and_defaults_are_read() {
        let immediate = |property| read(pointer(), property).unwrap()[0].immediates[&1].clone();
        let set = json!({"!superclasses": ["RangeSet"], "ArgNo": 2, "Ranges": [[0, 1], [4, 6]]});
        let set = immediate(set);
        assert_eq!((set.range, set.intervals), (Some((0, 6)), vec![(0, 1), (4, 6)]));
        let default = json!({"!superclasses": ["ImmArg"], "ArgNo": 1, "Default": {"def": "three"}});
        assert_eq!(read(pointer(), default).unwrap()[0].immediates[&0].default, Some(3));
    }

    #[test]
    fn an_unknown_property_is_kept() {
        let property = json!({"!superclasses": ["IntrinsicProperty", "Uniform"], "ArgNo": 1});
        assert_eq!(read(pointer(), property).unwrap()[0].properties, ["Uniform<ArgNo=1>"]);
    }
}
