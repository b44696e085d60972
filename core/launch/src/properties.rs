//! Reads a kernel's launch bounds and the like, from its attributes and from `!nvvm.annotations`.

use super::{
    Shape,
    backend::{Backend, Effect},
};
use llvm_ir_parser::tree::{Function, Metadata, Module, Name, Operand, Parameter};
use std::cell::Cell;

/// What `!nvvm.annotations` says of a function under a key.
pub(super) fn annotation<'m, 'a>(
    module: &'m Module<'a>,
    function: &Function<'a>,
    key: &str,
) -> Option<&'m Metadata<'a>> {
    let nodes = &module.node("nvvm.annotations")?.fields;
    nodes.iter().filter_map(|field| module.follow(&field.value)).find_map(|node| {
        let (subject, pairs) = node.fields.split_first()?;
        let mut is_about = false;
        let key_of = |operand: &Operand<'a>| operand.global().map(Name::key);
        subject.value.walk(&mut |part| is_about |= key_of(part) == Some(function.name.key()));
        let mut pairs = pairs.chunks_exact(2).filter(|_| is_about);
        Some(&pairs.find(|pair| pair[0].value.string().as_deref() == Some(key))?[1].value)
    })
}

/// Without a back end, every spelling counts.
pub(super) struct Properties<'p, 'a> {
    module: &'p Module<'a>,
    function: &'p Function<'a>,
    backend: Option<Backend<'p>>,
    /// One that was asked for, and of which the back end makes no PTX that ptxas takes.
    pub refused: Cell<Option<&'static str>>,
}

impl<'p, 'a> Properties<'p, 'a> {
    pub fn new(
        module: &'p Module<'a>,
        function: &'p Function<'a>,
        backend: Option<Backend<'p>>,
    ) -> Self {
        Self { module, function, backend, refused: Cell::new(None) }
    }

    fn counts(&self, name: &'static str, spelling: &str) -> bool {
        let effect = self.backend.map_or(Effect::Heeded, |it| it.effect_of(name, spelling));
        if effect == Effect::Refused {
            self.refused.set(Some(name));
        }
        effect != Effect::Ignored
    }

    /// The value of the attribute `"nvvm.NAME"`.
    fn attribute(&self, name: &'static str) -> Option<&'a str> {
        let quoted = format!("\"nvvm.{name}\"");
        let word =
            self.module.expand(&self.function.attributes).find(|word| word.name == quoted)?;
        self.counts(name, "attribute").then_some(word.argument.unwrap_or_default())
    }

    fn annotated(&self, name: &'static str, key: &str) -> Option<&'p Metadata<'a>> {
        annotation(self.module, self.function, key).filter(|_| self.counts(name, "annotation"))
    }

    pub fn number(&self, name: &'static str) -> Option<u32> {
        match self.attribute(name) {
            Some(value) => value.trim().parse().ok(),
            None => self.annotated(name, name)?.integer()?.try_into().ok(),
        }
    }

    /// An annotation has a key for each axis, which starts with `stem`.
    fn shape(&self, name: &'static str, stem: &str) -> Option<Shape> {
        if let Some(value) = self.attribute(name) {
            let sides = value.split(',').map(|side| side.trim().parse().ok());
            return Shape::padded(&sides.collect::<Option<Vec<_>>>()?).filter(|s| s.count() > 0);
        }
        let sides = ["x", "y", "z"].map(|axis| {
            u32::try_from(self.annotated(name, &format!("{stem}{axis}"))?.integer()?).ok()
        });
        let shape = Shape(sides.map(|side| side.unwrap_or(1)));
        (sides.iter().any(Option::is_some) && shape.count() > 0).then_some(shape)
    }

    pub fn demands(&self) -> Demands {
        Demands {
            block: self.shape("reqntid", "reqntid"),
            largest_block: self.shape("maxntid", "maxntid"),
            cluster: self.shape("cluster_dim", "cluster_dim_"),
        }
    }

    pub fn grid_counts_clusters(&self) -> bool {
        self.attribute("blocksareclusters").is_some()
    }

    /// For each parameter: whether it is a grid constant.
    pub fn grid_constants(&self) -> Vec<bool> {
        const NAME: &str = "grid_constant";
        let listed = self.annotated(NAME, NAME).and_then(|list| self.module.follow(list));
        let is_constant = |(parameter, number): (&Parameter<'_>, i128)| {
            parameter.attributes.iter().any(|word| word.name == "\"nvvm.grid_constant\"")
                && self.counts(NAME, "attribute")
                || listed
                    .is_some_and(|l| l.fields.iter().any(|f| f.value.integer() == Some(number)))
        };
        self.function.parameters.iter().zip(1..).map(is_constant).collect()
    }
}

/// The shapes that a kernel insists on.
pub(super) struct Demands {
    pub block: Option<Shape>,
    pub largest_block: Option<Shape>,
    pub cluster: Option<Shape>,
}
