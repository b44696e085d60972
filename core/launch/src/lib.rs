//! The launch file: how a kernel is started, on the simulator and on a GPU alike.
//!
//! These types are the stored format that `docs/guide/launch.md` describes.

mod argument;
mod backend;
mod buffer;
mod counts;
mod element;
mod entry;
mod expectation;
mod files;
mod fill;
pub mod fit;
pub mod float;
pub mod gpu;
mod kernel;
pub mod limits;
mod listing;
mod names;
mod npy;
mod number;
mod properties;
mod random;
mod result;
mod slot;
pub mod tensor_map;
mod unique;

pub use argument::{Argument, ArgumentPath, Leaf, Member, Struct};
pub use backend::Backend;
pub use buffer::Buffer;
pub use counts::{GlobalCounts, LineCounts, SharedCounts, by_source_line};
pub use element::Element;
pub use entry::Entry;
pub use expectation::{Expectation, Mismatch};
pub use files::{DataFile, check_file_name};
pub use fill::{Bytes, Contents, Fill};
pub use kernel::{Geometry, Kernel, by_value};
pub use names::short_name;
pub use npy::Array;
pub use number::Number;
pub use result::{Outcome, Place, Places, RanOn, RunDiagnostic, RunResult};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

/// The version that this release writes. It reads every earlier one.
pub const VERSION: u32 = 1;

const MAX_GRID: [u32; 3] = [i32::MAX.cast_unsigned(), 65_535, 65_535];
const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
const MAX_BLOCK_THREADS: u64 = 1024;
const MAX_CLUSTER_BLOCKS: u64 = 16;

/// x, y and z. In JSON, a number or a shorter list is padded with ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Shape(pub [u32; 3]);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a launch, which is a JSON object")]
pub struct Launch {
    pub version: u32,
    /// May be left out where the module has one kernel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<String>,
    pub grid: Shape,
    /// See [`Geometry::block`] for the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Shape>,
    /// Dynamic shared memory.
    pub shared_bytes: u32,
    #[serde(deserialize_with = "unique::names")]
    pub buffers: IndexMap<String, Buffer>,
    pub args: Vec<Argument>,
    /// Why a field was only guessed, by its path, such as `args[3]`. A run ignores them.
    #[serde(deserialize_with = "unique::names", skip_serializing_if = "IndexMap::is_empty")]
    pub guesses: IndexMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LaunchError(pub String);

impl Shape {
    pub const ONE: Self = Self([1; 3]);

    pub fn count(self) -> u64 {
        self.0.iter().fold(1, |count, &side| count.saturating_mul(side.into()))
    }

    /// `None` unless there are one to three.
    pub fn padded(sides: &[u32]) -> Option<Self> {
        let side = |at: usize| sides.get(at).copied().unwrap_or(1);
        (1..=3).contains(&sides.len()).then(|| Self(std::array::from_fn(side)))
    }

    /// Side by side.
    fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].saturating_mul(other.0[at])))
    }

    fn within(self, field: &str, most: [u32; 3]) -> Result<(), LaunchError> {
        match (0..3).find(|&at| !(1..=most[at]).contains(&self.0[at])) {
            Some(at) => Err(LaunchError(format!(
                "`{field}[{at}]` is {}; it must be 1 to {}",
                self.0[at], most[at]
            ))),
            None => Ok(()),
        }
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WANTED: &str = "a size is a whole number, or a list of one to three";
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            One(u32),
            Many(Vec<u32>),
        }
        let shape = Written::deserialize(deserializer).ok().and_then(|written| match written {
            Written::One(x) => Self::padded(&[x]),
            Written::Many(sides) => Self::padded(&sides),
        });
        shape.ok_or_else(|| de::Error::custom(WANTED))
    }
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            version: VERSION,
            kernel: None,
            grid: Shape::ONE,
            block: None,
            cluster: None,
            shared_bytes: 0,
            buffers: IndexMap::new(),
            args: Vec::new(),
            guesses: IndexMap::new(),
        }
    }
}

impl Launch {
    /// Reads a text and makes the [checks](Self::check) that need no kernel. It may name no file.
    pub fn parse(text: &str) -> Result<Self, LaunchError> {
        let launch = Self::unchecked(text)?;
        launch.check().map(|()| launch)
    }

    /// Only reads a text. Its files are still to be [read](Self::read_files).
    pub fn unchecked(text: &str) -> Result<Self, LaunchError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // First, since a later version may have fields that this one refuses.
        if let Ok(Versioned { version }) = serde_json::from_str(text) {
            Self { version, ..Self::default() }.check()?;
        }
        serde_json::from_str(text).map_err(|e| LaunchError(e.to_string()))
    }

    /// As a file, with a line for each field, each buffer and each argument.
    pub fn text(&self) -> String {
        fn json(value: &impl Serialize) -> String {
            serde_json::to_string(value).unwrap_or_default()
        }
        let nested = |lines: Vec<String>| match lines.is_empty() {
            true => String::new(),
            false => format!("\n    {}\n  ", lines.join(",\n    ")),
        };
        let buffers =
            self.buffers.iter().map(|(name, one)| format!("{}: {}", json(name), json(one)));
        let guesses: Vec<_> = self
            .guesses
            .iter()
            .map(|(path, why)| format!("{}: {}", json(path), json(why)))
            .collect();
        let fields = [
            ("version", Some(json(&self.version))),
            ("kernel", self.kernel.as_ref().map(json)),
            ("grid", Some(json(&self.grid))),
            ("block", self.block.as_ref().map(json)),
            ("cluster", self.cluster.as_ref().map(json)),
            ("shared_bytes", (self.shared_bytes > 0).then(|| json(&self.shared_bytes))),
            ("buffers", Some(format!("{{{}}}", nested(buffers.collect())))),
            ("args", Some(format!("[{}]", nested(self.args.iter().map(json).collect())))),
            ("guesses", (!guesses.is_empty()).then(|| format!("{{{}}}", nested(guesses)))),
        ];
        let lines =
            fields.into_iter().filter_map(|(key, value)| Some(format!("  \"{key}\": {}", value?)));
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
    }

    /// Sizes, fills, structs and the names of buffers. [`Self::bind`] does the rest.
    pub fn check(&self) -> Result<(), LaunchError> {
        let refuse = |message| Err(LaunchError(message));
        if !(1..=VERSION).contains(&self.version) {
            let version = self.version;
            return refuse(format!("this is version {version}, and this release reads {VERSION}"));
        }
        Self::check_shapes(self.grid, self.block.unwrap_or(Shape::ONE), self.cluster)?;
        for (name, buffer) in &self.buffers {
            buffer.check().or_else(|cause| refuse(format!("buffer `{name}`: {cause}")))?;
        }
        for (at, argument) in self.args.iter().enumerate() {
            if let Argument::Struct(members) = argument {
                members.check(&ArgumentPath(vec![at])).map_err(LaunchError)?;
            }
        }
        for Leaf { path, argument, .. } in self.leaves() {
            let (name, offset) = match (argument.target(), argument) {
                (Some(target), _) => target,
                (None, Argument::TensorMap(_)) => {
                    return refuse(format!("`{path}`: the map needs a `buffer`"));
                }
                (None, _) => continue,
            };
            let Some(size) = self.buffers.get(name).map(Buffer::size) else {
                let names: Vec<_> = self.buffers.keys().map(String::as_str).collect();
                let has = if names.is_empty() { "none".into() } else { names.join(", ") };
                return refuse(format!("`{path}`: no buffer is named `{name}`; there are: {has}"));
            };
            if offset > size {
                return refuse(format!(
                    "`{path}`: `offset` is {offset}, and `{name}` has {size} bytes"
                ));
            }
        }
        Ok(())
    }

    fn check_shapes(grid: Shape, block: Shape, cluster: Option<Shape>) -> Result<(), LaunchError> {
        let cluster = cluster.unwrap_or(Shape::ONE);
        grid.within("grid", MAX_GRID)?;
        block.within("block", MAX_BLOCK)?;
        cluster.within("cluster", [MAX_CLUSTER_BLOCKS as u32; 3])?;
        let (threads, blocks) = (block.count(), cluster.count());
        Err(LaunchError(if threads > MAX_BLOCK_THREADS {
            format!("`block` has {threads} threads; the most is {MAX_BLOCK_THREADS}")
        } else if blocks > MAX_CLUSTER_BLOCKS {
            format!("`cluster` has {blocks} blocks; the most is {MAX_CLUSTER_BLOCKS}")
        } else if (0..3).any(|at| !grid.0[at].is_multiple_of(cluster.0[at])) {
            format!("`grid` {:?} is not a multiple of the cluster, {:?}", grid.0, cluster.0)
        } else {
            return Ok(());
        }))
    }

    pub fn argument(&self, path: &ArgumentPath) -> Option<&Argument> {
        let (&first, members) = path.0.split_first()?;
        members.iter().try_fold(self.args.get(first)?, |outer, &at| match outer {
            Argument::Struct(members) => Some(&members.0.get(at)?.argument),
            _ => None,
        })
    }

    pub fn argument_mut(&mut self, path: &ArgumentPath) -> Option<&mut Argument> {
        let (&first, members) = path.0.split_first()?;
        members.iter().try_fold(self.args.get_mut(first)?, |outer, &at| match outer {
            Argument::Struct(members) => Some(&mut members.0.get_mut(at)?.argument),
            _ => None,
        })
    }

    /// Those of every argument.
    pub fn leaves(&self) -> impl Iterator<Item = Leaf<'_>> {
        self.args.iter().enumerate().flat_map(|(at, argument)| argument.leaves(at))
    }

    /// Of all buffers together, in bytes.
    pub fn buffer_bytes(&self) -> u64 {
        self.buffers.values().fold(0, |sum, buffer| sum.saturating_add(buffer.size()))
    }

    /// What each buffer holds at the start. Hold [`Self::buffer_bytes`] against a limit first.
    pub fn filled(&self) -> Result<IndexMap<String, Bytes>, LaunchError> {
        let fill = |(name, buffer): (&String, &Buffer)| match buffer.bytes() {
            Ok(bytes) => Ok((name.clone(), Bytes(bytes))),
            Err(cause) => Err(LaunchError(format!("buffer `{name}`: {cause}"))),
        };
        self.buffers.iter().map(fill).collect()
    }
}
