//! The keys of a link's fields.

use std::fmt;

/// Declares an enum of keys: whole ones, and families that share a prefix.
macro_rules! keys {
    (
        $(#[$doc:meta])* $name:ident {
            $($(#[$key_doc:meta])* $key:ident = $text:literal,)*
        } families {
            $($(#[$family_doc:meta])* $family:ident = $prefix:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum $name {
            $($(#[$key_doc])* $key,)*
            $($(#[$family_doc])* $family(String),)*
            /// One that this version does not know, whole.
            Other(String),
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                $(if let Some(rest) = text.strip_prefix($prefix) {
                    return Self::$family(rest.to_owned());
                })*
                match text {
                    $($text => Self::$key,)*
                    _ => Self::Other(text.to_owned()),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let (prefix, rest) = match self {
                    $(Self::$key => ($text, ""),)*
                    $(Self::$family(rest) => ($prefix, rest.as_str()),)*
                    Self::Other(text) => ("", text.as_str()),
                };
                write!(f, "{prefix}{rest}")
            }
        }
    };
}

keys! {
    /// A key whose value is read into a member of `Link`.
    Key {
        Version = "v",
        View = "view",
        Llvm = "llvm",
        Sm = "sm",
        Ptx = "ptx",
        Name = "name",
        Overload = "overload",
        ShortPtr = "short-ptr",
        History = "history",
        From = "from",
        To = "to",
        Within = "within",
        Names = "names",
        Unread = "unread",
        Uses = "uses",
        Query = "q",
        Family = "family",
        Works = "works",
        AsAsm = "as-asm",
        Sass = "sass",
    } families {
        /// The value of the operand with this name or position.
        Arg = "arg.",
    }
}

keys! {
    /// A key whose value stays text, for the one view that reads it.
    Field {
        /// The exact version of the registry that the link was made with.
        Exact = "exact",
        /// The two sms, or the two PTX versions, that are compared.
        FromTarget = "t.from",
        ToTarget = "t.to",
        Ir = "w.ir",
        Launch = "w.launch",
        /// The module was too long for the address bar.
        Omitted = "w.omitted",
        Lines = "w.lines",
        Notes = "w.notes",
        OptLevel = "w.opt",
        Fma = "w.fma",
        InMemory = "w.in-memory",
        Optimise = "w.optimise",
        Ftz = "w.ftz",
        FastMath = "w.fast-math",
        StripDebug = "w.strip-debug",
        Libdevice = "w.libdevice",
        Panes = "w.panes",
        Baseline = "w.base",
        BaselineIr = "w.base-ir",
        Run = "lab.run",
        Lesson = "lab.lesson",
        /// The lesson is shown and stepped as PTX.
        LessonPtx = "lab.ptx",
        /// The lesson is shown as its twin in CUDA C++.
        LessonCuda = "lab.cuda",
        LabIr = "lab.ir",
        LabLaunch = "lab.launch",
        LabOmitted = "lab.omitted",
        Seed = "lab.seed",
        Step = "lab.step",
        /// Whether a step is a line of source or an instruction.
        StepBy = "lab.by",
        /// Whether the PTX is shown beside CUDA C++.
        PtxPane = "lab.pane",
        Block = "lab.block",
        Thread = "lab.thread",
        Tab = "lab.tab",
        Memory = "lab.memory",
        MemoryType = "lab.as",
        MemoryColumns = "lab.columns",
        Counts = "lab.counts",
        Tool = "lab.tool",
        Map = "lab.map",
        MapCorner = "lab.corner",
        MapOffsets = "lab.offsets",
        MapArgument = "lab.arg",
        /// What the descriptor designer shows, in words that only it reads.
        Descriptor = "lab.descriptor",
        /// The cell, the lane or the register that is pinned in Explore's picture.
        Pinned = "pic.pin",
        /// A large matrix is shrunk to fit.
        Overview = "pic.overview",
        /// What a shuffle is drawn with, where its operands are registers.
        ShuffleBy = "pic.by",
        ShuffleWidth = "pic.width",
        /// Explore's answer of `/api/lower`.
        RecordedLowering = "rec.lower",
        /// The Workbench's answer of `/api/inspect`.
        RecordedInspection = "rec.inspect",
        /// Two such answers: for the baseline, and for the present settings.
        RecordedComparison = "rec.compare",
        /// What the compiler made of the CUDA C++ in the Workbench or the Lab.
        RecordedCompilation = "rec.compile",
        /// An answer of `/api/gpu/run`.
        RecordedGpuRun = "rec.gpu",
    } families {
        /// What Run gives the operand with this name.
        Input = "lab.in.",
        /// The records of the user's own LLVM with this name.
        Own = "own.",
    }
}

/// What a field's key starts with. A link keeps every field of a section, known or not, so that one
/// from a later version loses nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Targets,
    Workbench,
    Lab,
    Picture,
    Recorded,
    Own,
}

impl Field {
    /// Whether it holds a recorded result.
    pub fn is_result(&self) -> bool {
        self.section() == Some(Section::Recorded)
    }

    pub fn section(&self) -> Option<Section> {
        match self.to_string().split_once('.')?.0 {
            "t" => Some(Section::Targets),
            "w" => Some(Section::Workbench),
            "lab" => Some(Section::Lab),
            "pic" => Some(Section::Picture),
            "rec" => Some(Section::Recorded),
            "own" => Some(Section::Own),
            _ => None,
        }
    }
}

/// Fields with their values, in the order of their keys' texts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fields(Vec<(Field, String)>);

impl Fields {
    pub fn get(&self, field: Field) -> Option<&str> {
        self.iter().find(|(one, _)| **one == field).map(|(_, value)| value)
    }

    /// Of a switch.
    pub fn is_on(&self, field: Field) -> bool {
        self.get(field) == Some("1")
    }

    pub fn switch(&mut self, field: Field, is_on: bool) {
        self.set(field, is_on.then(|| "1".into()));
    }

    /// `None` too for one that cannot be read.
    pub fn parsed<T: std::str::FromStr>(&self, field: Field) -> Option<T> {
        self.get(field)?.parse().ok()
    }

    /// `None` takes it out. Gives the value that it had.
    pub fn set(&mut self, field: Field, value: Option<String>) -> Option<String> {
        let key = field.to_string();
        let at = self.0.partition_point(|(one, _)| one.to_string() < key);
        let is_there = self.0.get(at).is_some_and(|(one, _)| *one == field);
        let old = is_there.then(|| self.0.remove(at).1);
        if let Some(value) = value {
            self.0.insert(at, (field, value));
        }
        old
    }

    pub fn retain(&mut self, keep: impl Fn(&Field) -> bool) {
        self.0.retain(|(field, _)| keep(field));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Field, &str)> {
        self.0.iter().map(|(field, value)| (field, value.as_str()))
    }
}
