//! Runs the two steps by which nvcc makes PTX: GCC's preprocessor, and then `cicc`. Their flags are
//! those that `nvcc --dryrun -ptx -lineinfo` prints.
//!
//! Both are started by the toolchain's own loader, on its own C library. So they need no file of
//! this machine, and are given none but the author's folders.

use crate::{
    Error,
    confine::{output_reading, output_seeing},
};
use ptx_explorer_ptx::{Sm, SmKind};
use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    time::Duration,
};

const TRIPLE: &str = "x86_64-conda-linux-gnu";
const STANDARD: &str = "c++20";

/// From `nvcc --help`. From sm_90 on each has an `a` too, and from sm_100 on an `f`.
const ARCHITECTURES: [u16; 12] = [75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121];

/// The sms that it compiles for, oldest first.
pub fn targets() -> impl Iterator<Item = Sm> {
    let kinds = [(SmKind::Plain, 0), (SmKind::Architecture, 90), (SmKind::Family, 100)];
    ARCHITECTURES.into_iter().flat_map(move |number| {
        let kinds = kinds.into_iter().filter(move |&(_, from)| number >= from);
        kinds.map(move |(kind, _)| Sm::new(number, kind))
    })
}

/// nvcc's `--use_fast_math`, `--ftz` and `--fmad`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Floats {
    pub fast_math: bool,
    pub ftz: bool,
    /// By default, a multiplication and an addition are fused.
    pub fma: Option<bool>,
}

/// What the preprocessor is given.
pub struct Unit<'a> {
    pub text: &'a [u8],
    pub sm: Sm,
    /// Each as after `-D`.
    pub defines: &'a [String],
    /// Where `#include "…"` looks first. It may be read.
    pub folder: Option<&'a Path>,
    /// Absolute, as after `-I`. They may be read.
    pub includes: &'a [PathBuf],
    /// What `__FILE__` has in place of the toolchain's folder.
    pub toolchain_name: &'a str,
}

/// How one step ended.
pub struct Step {
    /// The preprocessor gives what it has made so far even if it fails.
    pub output: Vec<u8>,
    pub log: String,
    pub ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Done,
    Refused,
    OutOfTime,
    TooMuchOutput,
    Crashed,
}

impl Step {
    fn new(output: Vec<u8>, ended: &Output) -> Self {
        #[cfg(unix)]
        let by_signal = match std::os::unix::process::ExitStatusExt::signal(&ended.status) {
            Some(libc::SIGXCPU | libc::SIGKILL) => Ending::OutOfTime,
            Some(libc::SIGXFSZ) => Ending::TooMuchOutput,
            _ => Ending::Crashed,
        };
        #[cfg(not(unix))]
        let by_signal = Ending::Crashed;
        let ending = match ended.status.code() {
            Some(0) => Ending::Done,
            Some(_) => Ending::Refused,
            None => by_signal,
        };
        Self { output, log: String::from_utf8_lossy(&ended.stderr).into(), ending }
    }
}

pub struct Nvcc {
    prefix: PathBuf,
    /// Such as `13.2.51`.
    version: String,
    /// Such as `13.2.0`.
    gcc: String,
    /// Of the processor, for each step.
    time: Duration,
    hides_machine: bool,
}

fn numbers(version: &str) -> [u32; 3] {
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

fn could_not_run(cause: io::Error) -> Error {
    Error::Run { tool: "the compiler of CUDA C++".into(), cause }
}

impl Nvcc {
    pub fn new(prefix: &Path, version: &str, time: Duration) -> Result<Self, Error> {
        let find = || {
            let prefix = prefix.canonicalize()?;
            let gcc = fs::read_dir(prefix.join("libexec/gcc").join(TRIPLE))?.next();
            let gcc = gcc.ok_or(io::ErrorKind::NotFound)??.file_name().to_string_lossy().into();
            Ok(Self { prefix, version: version.into(), gcc, time, hides_machine: false })
        };
        find().map_err(could_not_run)
    }

    /// For a stranger's source, which has no folders: it is not told even whether a file exists.
    #[must_use]
    pub fn hiding_machine(self, hides_machine: bool) -> Self {
        Self { hides_machine, ..self }
    }

    fn run(
        &self,
        command: &mut Command,
        readable: &[PathBuf],
        scratch: &Path,
    ) -> io::Result<Output> {
        let output = if self.hides_machine { output_seeing } else { output_reading };
        output(command, readable, scratch, self.time)
    }

    pub fn prefix(&self) -> &Path {
        &self.prefix
    }

    /// The folders of its own headers, in the order in which they are searched.
    pub fn header_folders(&self) -> [PathBuf; 8] {
        let gcc = &self.gcc;
        [
            "targets/x86_64-linux/include".into(),
            "targets/x86_64-linux/include/cccl".into(),
            format!("{TRIPLE}/include/c++/{gcc}"),
            format!("{TRIPLE}/include/c++/{gcc}/{TRIPLE}"),
            format!("{TRIPLE}/include/c++/{gcc}/backward"),
            format!("lib/gcc/{TRIPLE}/{gcc}/include"),
            format!("lib/gcc/{TRIPLE}/{gcc}/include-fixed"),
            format!("{TRIPLE}/sysroot/usr/include"),
        ]
        .map(|folder| self.prefix.join(folder))
    }

    fn command(&self, program: &str) -> Command {
        let libraries = self.prefix.join(TRIPLE).join("sysroot/lib64");
        let mut command = Command::new(libraries.join("ld-linux-x86-64.so.2"));
        command.args(["--inhibit-cache", "--library-path"]).arg(libraries);
        command.arg(self.prefix.join(program));
        command
    }

    fn macros(&self, sm: Sm) -> Vec<String> {
        let ([major, minor, build], number) = (numbers(&self.version), sm.number);
        let mut macros = vec![
            format!("__CUDA_ARCH__={number}0"),
            format!("__CUDA_ARCH_LIST__={number}0"),
            format!("__CUDACC_VER_MAJOR__={major}"),
            format!("__CUDACC_VER_MINOR__={minor}"),
            format!("__CUDACC_VER_BUILD__={build}"),
            format!("__CUDA_API_VER_MAJOR__={major}"),
            format!("__CUDA_API_VER_MINOR__={minor}"),
        ];
        if sm.kind != SmKind::Plain {
            macros.push(format!("__CUDA_ARCH_FAMILY_SPECIFIC__={number}0"));
        }
        if sm.kind == SmKind::Architecture {
            macros.push(format!("__CUDA_ARCH_SPECIFIC__={number}0"));
            macros.push(format!("__CUDA_ARCH_FEAT_SM{number}_ALL"));
        }
        let always = [
            "_GNU_SOURCE",
            "CUDA_DOUBLE_MATH_FUNCTIONS",
            "__CUDACC__",
            "__NVCC__",
            "__CUDACC_EXTENDED_LAMBDA__",
            "__CUDACC_RELAXED_CONSTEXPR__",
            "__CUDACC_DEVICE_ATOMIC_BUILTINS__",
            "__NVCC_DIAG_PRAGMA_SUPPORT__",
        ];
        macros.extend(always.map(String::from));
        macros
    }

    /// The text comes on standard input, so GCC takes the current folder for the text's own.
    pub fn preprocess(&self, unit: &Unit<'_>) -> Result<Step, Error> {
        let mut command = self.command(&format!("libexec/gcc/{TRIPLE}/{}/cc1plus", self.gcc));
        command.args(["-E", "-quiet", "-nostdinc", "-m64", &format!("-std={STANDARD}")]);
        command.args(["-fdiagnostics-plain-output", "-fdiagnostics-column-unit=byte"]);
        // The first keeps a line in one piece, and the second keeps a header's path as it was found.
        command.args(["-ftrack-macro-expansion=0", "-fno-canonical-system-headers"]);
        let mut renaming = OsString::from("-fmacro-prefix-map=");
        renaming.extend([self.prefix.as_os_str(), "/=".as_ref(), unit.toolchain_name.as_ref()]);
        command.arg(renaming);
        let macros = self.macros(unit.sm);
        command.args(macros.iter().chain(unit.defines).map(|text| format!("-D{text}")));
        for folder in unit.includes {
            command.arg("-I").arg(folder);
        }
        let own = self.header_folders();
        for (at, folder) in own.iter().enumerate() {
            command.arg(if at == 0 { "-I" } else { "-isystem" }).arg(folder);
        }
        command.arg("-include").arg(own[0].join("cuda_runtime.h")).arg("-");
        // `__DATE__` and `__TIME__` would make one source give another PTX each time.
        command.env("SOURCE_DATE_EPOCH", "0");

        let authors = unit.folder.into_iter().map(Path::to_owned).chain(unit.includes.to_vec());
        let readable: Vec<_> = authors.chain([self.prefix.clone()]).collect();
        let mut run = || {
            let (scratch, source) = (tempfile::tempdir()?, tempfile::NamedTempFile::new()?);
            fs::write(&source, unit.text)?;
            command.current_dir(unit.folder.unwrap_or(scratch.path())).stdin(File::open(&source)?);
            let mut ended = self.run(&mut command, &readable, scratch.path())?;
            Ok(Step::new(std::mem::take(&mut ended.stdout), &ended))
        };
        run().map_err(could_not_run)
    }

    /// `name` goes into the symbols of anonymous namespaces.
    pub fn compile(&self, text: &[u8], name: &str, sm: Sm, floats: Floats) -> Result<Step, Error> {
        let [major, minor, patch] = numbers(&self.gcc);
        let Floats { fast_math, ftz, fma } = floats;
        let mut command = self.command("nvvm/bin/cicc");
        command.args([
            format!("--{STANDARD}"),
            format!("--gnu_version={major}{minor:02}{patch:02}"),
            format!("-ftz={}", u8::from(ftz || fast_math)),
            format!("-prec_div={}", u8::from(!fast_math)),
            format!("-prec_sqrt={}", u8::from(!fast_math)),
            format!("-fmad={}", u8::from(fma != Some(false))),
        ]);
        if fast_math {
            command.args(["-fast-math", "--gen_div_approx_ftz"]);
        }
        command.args(["-arch", &format!("compute_{}", sm.short()), "-m64", "-generate-line-info"]);
        command.args(["--static-host-stub", "--device-hidden-visibility", "--no-version-ident"]);
        command.args(["--allow_managed", "--extended-lambda", "--relaxed_constexpr", "-tused"]);
        command.args(["--orig_src_file_name", name, "--orig_src_path_name", name]);
        command.args(["--frandom-seed", "0", "--display_error_number"]);
        command.args(["--include_file_name", "unit.fatbin.c", "--gen_module_id_file"]);
        command.args(["--module_id_file_name", "unit.id", "unit.ii", "-o", "unit.ptx"]);
        let mut run = || {
            let scratch = tempfile::tempdir()?;
            fs::write(scratch.path().join("unit.ii"), text)?;
            command.current_dir(&scratch).stdin(Stdio::null());
            let readable = std::slice::from_ref(&self.prefix);
            let ended = self.run(&mut command, readable, scratch.path())?;
            let read = || fs::read(scratch.path().join("unit.ptx"));
            let ptx = ended.status.success().then(read).transpose()?;
            Ok(Step::new(ptx.unwrap_or_default(), &ended))
        };
        run().map_err(could_not_run)
    }
}
