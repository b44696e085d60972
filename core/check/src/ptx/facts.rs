//! What of directives and declarations only some targets have. The survey has a probe for each.

macro_rules! facts {
    ($($variant:ident $name:literal $words:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Fact {
            $($variant,)*
        }

        impl Fact {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// That of its probe in `server/ptx-survey/data/directives.toml`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// To follow "ptxas does not take".
            pub fn in_words(self) -> &'static str {
                match self {
                    $(Self::$variant => $words,)*
                }
            }
        }
    };
}

facts! {
    Weak ".weak" "`.weak`",
    WeakVariable ".weak variable" "a `.weak` variable",
    Common ".common" "`.common`",
    Alias ".alias" "`.alias`",
    Managed ".managed" "`.managed`",
    PackedHalves ".f16x2" "`.f16x2`",
    Wide ".b128" "`.b128`",
    ModuleRegister "module .reg" "a register outside a function",
    ModuleLocal "module .local" "a `.local` variable outside a function",
    Mask "initial mask" "a mask in an initial value",
    KernelAddress "initial kernel" "a kernel's address as an initial value",
    OpenArray "open parameter" "a parameter whose length is left open",
    NoReturn ".noreturn" "`.noreturn`",
    AbiPreserve ".abi_preserve" "`.abi_preserve`",
    AbiPreserveControl ".abi_preserve_control" "`.abi_preserve_control`",
    LocalMaxRegisters ".local_maxnreg" "`.local_maxnreg`",
    MaxBlocks ".maxnctapersm" "`.maxnctapersm`",
    ExplicitCluster ".explicitcluster" "`.explicitcluster`",
    ClusterSize ".reqnctapercluster" "`.reqnctapercluster`",
    ClusterRank ".maxclusterrank" "`.maxclusterrank`",
    BlocksAreClusters ".blocksareclusters" "`.blocksareclusters`",
    BranchTargets ".branchtargets" "`.branchtargets`",
    GenericAddress "initial generic" "`generic` in an initial value",
    SectionLabel "section label" "a label in a `.section`",
    InlinedAt "inlined_at" "`inlined_at`",
}

#[cfg(test)]
mod tests {
    use super::Fact;
    use crate::judged::NARROW_ADDRESS;

    #[test]
    fn every_fact_is_measured() {
        let names = Fact::ALL.iter().map(|fact| fact.name()).chain([NARROW_ADDRESS]);
        let grammar = ptx_explorer_grammar::shipped();
        let unmeasured: Vec<_> = names.filter(|name| grammar.fact(name).is_none()).collect();
        assert_eq!(unmeasured, [""; 0]);
    }
}
