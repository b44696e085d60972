//! Does one job through the C API, the way `llc` would.

#![allow(unsafe_code)]

use super::{
    built,
    ffi::{ASSEMBLY_FILE, Api, RETURN_STATUS_ACTION, Ref},
    link::link,
    source::{self, DEFAULT_TRIPLE, features},
};
use crate::{Job, Level, Message, Origin, Reply};
use std::{
    cell::{Cell, RefCell},
    error::Error,
    ffi::{CStr, CString, c_char},
    path::Path,
    ptr::null_mut,
};

/// Every release knows it, with its default PTX version.
const ANY_SM: &str = "sm_70";

const USUAL_LEVEL: u8 = 2;

const WARM_UP: &str =
    "define i32 @f(i32 %a, ptr %p) {\n%b = load i32, ptr %p\n%c = add i32 %a, %b\nret i32 %c\n}";

/// libLLVM in this process, which any job may end. Only a worker and the benchmark load one.
pub struct Llvm {
    api: Api,
    messages: RefCell<Vec<Message>>,
    /// The last job's, which the next one usually wants too.
    machine: RefCell<Option<Machine>>,
    /// The optimisation level of the job in hand.
    level: Cell<u8>,
}

#[derive(Clone)]
struct Machine {
    /// The triple, the sm and the features.
    key: [CString; 3],
    level: u8,
    handle: Ref,
    layout: CString,
}

fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

extern "C" fn on_diagnostic(info: Ref, llvm: Ref) {
    // SAFETY: `llvm` is the pointer that `in_context` registered, and `info` lives through the call.
    let (llvm, severity, text) = unsafe {
        let llvm = &*llvm.cast::<Llvm>();
        let text = llvm.take_text((llvm.api.LLVMGetDiagInfoDescription)(info));
        (llvm, (llvm.api.LLVMGetDiagInfoSeverity)(info), text)
    };
    let level = match severity {
        0 => Level::Error,
        1 => Level::Warning,
        // Optimisation remarks, which `llc` does not show either.
        2 => return,
        _ => Level::Note,
    };
    let text = text.trim_end().trim_start_matches("<unknown>:0:0: ").to_owned();
    llvm.messages.borrow_mut().push(Message { level, origin: Origin::BackEnd, text, place: None });
}

impl Llvm {
    pub fn load(library: &Path, short_ptr: bool) -> Result<Self, String> {
        let api = Api::load(library).map_err(|error| {
            // The loader's own words, which name the file or the symbol that is missing.
            match error.source().unwrap_or(&error).to_string() {
                cause if cause.contains("NVPTX") => "this LLVM has no NVPTX back end".to_owned(),
                cause => cause,
            }
        })?;
        let mut arguments = vec![c"llvm-worker".as_ptr()];
        arguments.extend(short_ptr.then_some(c"--nvptx-short-ptr".as_ptr()));
        // SAFETY: the arguments are static C strings, as many as the count says.
        unsafe {
            (api.LLVMInitializeNVPTXTargetInfo)();
            (api.LLVMInitializeNVPTXTarget)();
            (api.LLVMInitializeNVPTXTargetMC)();
            (api.LLVMInitializeNVPTXAsmPrinter)();
            (api.LLVMParseCommandLineOptions)(
                arguments.len() as i32,
                arguments.as_ptr(),
                c"".as_ptr(),
            );
        }
        let llvm = Self {
            api,
            messages: RefCell::default(),
            machine: RefCell::default(),
            level: Cell::new(USUAL_LEVEL),
        };
        // Pays for LLVM's lazy tables once, before any fork.
        llvm.lower(WARM_UP, ANY_SM, "", false).map_err(|message| message.text)?;
        Ok(llvm)
    }

    pub fn on_fatal_error(&self, handler: extern "C" fn(*const c_char)) {
        // SAFETY: takes a function of the right type.
        unsafe { (self.api.LLVMInstallFatalErrorHandler)(handler) }
    }

    pub fn take_messages(&self) -> Vec<Message> {
        self.messages.take()
    }

    /// Also says whether the job changed what a later one would give: LLVM numbers calls and
    /// prints its help once per process, and never forgets an option.
    pub fn run(&self, job: &Job) -> (Reply, bool) {
        let (level, fma, job) = match job {
            Job::Tuned { level, fma, job } => (*level, *fma, &**job),
            plain => (USUAL_LEVEL, None, plain),
        };
        self.level.set(level);
        if let Some(fuses) = fma {
            let option = if fuses { c"--nvptx-fma-level=2" } else { c"--nvptx-fma-level=0" };
            let arguments = [c"llvm-worker".as_ptr(), option.as_ptr()];
            // SAFETY: the arguments are two static C strings.
            unsafe { (self.api.LLVMParseCommandLineOptions)(2, arguments.as_ptr(), c"".as_ptr()) };
        }
        let result = match job {
            Job::Tuned { .. } => Err(Message::error(Origin::BackEnd, "a job is tuned once")),
            Job::Disassemble { bitcode } => {
                self.in_context(|context| self.print(self.parse(context, bitcode)?))
            }
            Job::Link { ir, library } => self.link(ir, library),
            Job::Lower { ir, sm, ptx } => self.lower(ir, &sm.to_string(), &features(*ptx), false),
            Job::LowerBuilt { ir, sm, ptx } => {
                self.lower(&built::disguise(ir), &sm.to_string(), &features(*ptx), true)
            }
            Job::Version => self.version(),
            Job::Optimise { ir, sm, ptx } => self.optimise(ir, &sm.to_string(), &features(*ptx)),
            Job::Print { ir } => self
                .machine(DEFAULT_TRIPLE, ANY_SM, "")
                .and_then(|machine| self.with_module(ir, &machine, |_, module| self.print(module))),
            Job::Verify { ir } => self.read_and_verify(ir),
            Job::TargetHelp => self.machine(DEFAULT_TRIPLE, "help", "").map(|_| String::new()),
            Job::DataLayout => self
                .machine(DEFAULT_TRIPLE, ANY_SM, "")
                .map(|machine| machine.layout.to_string_lossy().into()),
        };
        let leaves_a_trace = fma.is_some()
            || *job == Job::TargetHelp
            || result.as_ref().is_ok_and(|ptx| ptx.contains("callseq"));
        let mut reply = Reply { messages: self.take_messages(), ..Reply::default() };
        match result {
            // Emission reports success even after an error diagnostic.
            Ok(output) => reply.output = reply.first_error().is_none().then_some(output),
            Err(message) => reply.messages.push(message),
        }
        (reply, leaves_a_trace)
    }

    /// # Safety
    /// `text` is null, or a message from LLVM that is not used again.
    unsafe fn take_text(&self, text: *mut c_char) -> String {
        if text.is_null() {
            return String::new();
        }
        // SAFETY: by the caller's promise.
        unsafe {
            let owned = CStr::from_ptr(text).to_string_lossy().into_owned();
            (self.api.LLVMDisposeMessage)(text);
            owned
        }
    }

    fn version(&self) -> Result<String, Message> {
        let too_old = || Message::error(Origin::BackEnd, "this library does not tell its version");
        let (mut major, mut minor, mut patch) = (0, 0, 0);
        // SAFETY: the three numbers outlive the call.
        unsafe { self.api.LLVMGetVersion.ok_or_else(too_old)?(&mut major, &mut minor, &mut patch) };
        Ok(format!("{major}.{minor}.{patch}"))
    }

    fn machine(&self, triple: &str, sm: &str, features: &str) -> Result<Machine, Message> {
        let (api, key) = (&self.api, [triple, sm, features].map(c_string));
        let [triple, sm, features] = key.each_ref().map(|text| text.as_ptr());
        let level = self.level.get();
        // Taken out, for LLVM may never return from making the next one.
        let machine = match self.machine.take() {
            Some(machine) if machine.key == key && machine.level == level => machine,
            // SAFETY: the strings outlive the calls, and no job that can resume uses the old machine.
            old => unsafe {
                if let Some(old) = old {
                    (api.LLVMDisposeTargetMachine)(old.handle);
                }
                let (mut target, mut error) = (null_mut(), null_mut());
                if (api.LLVMGetTargetFromTriple)(triple, &mut target, &mut error) != 0 {
                    return Err(Message::error(Origin::BackEnd, self.take_text(error)));
                }
                let handle =
                    (api.LLVMCreateTargetMachine)(target, triple, sm, features, level.into(), 0, 0);
                (api.LLVMSetTargetMachineAsmVerbosity)(handle, 1);
                let data = (api.LLVMCreateTargetDataLayout)(handle);
                let layout = c_string(&self.take_text((api.LLVMCopyStringRepOfTargetData)(data)));
                (api.LLVMDisposeTargetData)(data);
                Machine { key, level, handle, layout }
            },
        };
        self.machine.replace(Some(machine.clone()));
        Ok(machine)
    }

    /// The context owns the modules that are parsed in it, and ends with `work`.
    fn in_context(
        &self,
        work: impl FnOnce(Ref) -> Result<String, Message>,
    ) -> Result<String, Message> {
        let api = &self.api;
        // SAFETY: `self` outlives the context, and nothing of the context outlives `work`.
        unsafe {
            let context = (api.LLVMContextCreate)();
            (api.LLVMContextSetDiagnosticHandler)(
                context,
                on_diagnostic,
                std::ptr::from_ref(self).cast_mut().cast(),
            );
            let result = work(context);
            (api.LLVMContextDispose)(context);
            result
        }
    }

    /// Text or bitcode, within [`Self::in_context`].
    fn parse(&self, context: Ref, bytes: &[u8]) -> Result<Ref, Message> {
        let (api, mut module, mut error) = (&self.api, null_mut(), null_mut());
        // SAFETY: the context is alive, the buffer is a copy, and the parser takes it over.
        unsafe {
            let buffer = (api.LLVMCreateMemoryBufferWithMemoryRangeCopy)(
                bytes.as_ptr().cast(),
                bytes.len(),
                source::NAME.as_ptr(),
            );
            match (api.LLVMParseIRInContext)(context, buffer, &mut module, &mut error) {
                0 => Ok(module),
                _ => Err(source::parse_error(&self.take_text(error))),
            }
        }
    }

    fn parse_for(&self, context: Ref, bytes: &[u8], machine: &Machine) -> Result<Ref, Message> {
        let module = self.parse(context, bytes)?;
        // SAFETY: the module is alive, and the strings are copied.
        unsafe {
            (self.api.LLVMSetTarget)(module, machine.key[0].as_ptr());
            (self.api.LLVMSetDataLayout)(module, machine.layout.as_ptr());
        }
        Ok(module)
    }

    /// A module that [`Self::parse`] gave.
    fn print(&self, module: Ref) -> Result<String, Message> {
        // SAFETY: the module is alive, and the string is LLVM's to dispose of.
        Ok(unsafe { self.take_text((self.api.LLVMPrintModuleToString)(module)) })
    }

    /// `work` is given the context and the module.
    fn with_module(
        &self,
        ir: &str,
        machine: &Machine,
        work: impl FnOnce(Ref, Ref) -> Result<String, Message>,
    ) -> Result<String, Message> {
        let text = source::with_layout(ir, &machine.layout.to_string_lossy());
        self.in_context(|context| work(context, self.parse_for(context, text.as_bytes(), machine)?))
    }

    fn link(&self, ir: &str, library: &[u8]) -> Result<String, Message> {
        let machine = self.machine(source::triple(ir), ANY_SM, "")?;
        // SAFETY: both modules are of this context, and the library is not used again.
        self.with_module(ir, &machine, |context, module| unsafe {
            self.verify(module)?;
            match link(&self.api, module, self.parse_for(context, library, &machine)?) {
                true => self.print(module),
                false => Err(Message::error(Origin::BackEnd, "the library could not be linked")),
            }
        })
    }

    /// # Safety
    /// `module` is alive.
    unsafe fn verify(&self, module: Ref) -> Result<(), Message> {
        let mut report = null_mut();
        // SAFETY: by the caller's promise; the report is used once.
        let (broken, report) = unsafe {
            (
                (self.api.LLVMVerifyModule)(module, RETURN_STATUS_ACTION, &mut report) != 0,
                self.take_text(report),
            )
        };
        if broken { Err(Message::error(Origin::Verifier, report.trim_end())) } else { Ok(()) }
    }

    fn read_and_verify(&self, ir: &str) -> Result<String, Message> {
        let machine = self.machine(DEFAULT_TRIPLE, ANY_SM, "")?;
        // SAFETY: the module is alive.
        self.with_module(ir, &machine, |_, module| unsafe {
            self.verify(module).map(|()| String::new())
        })
    }

    fn optimise(&self, ir: &str, sm: &str, features: &str) -> Result<String, Message> {
        let (api, machine) = (&self.api, self.machine(source::triple(ir), sm, features)?);
        // SAFETY: the module and the machine are alive, and the options and the error are used once.
        self.with_module(ir, &machine, |_, module| unsafe {
            self.verify(module)?;
            let options = (api.LLVMCreatePassBuilderOptions)();
            let passes = c_string(&format!("default<O{}>", machine.level));
            let error = (api.LLVMRunPasses)(module, passes.as_ptr(), machine.handle, options);
            (api.LLVMDisposePassBuilderOptions)(options);
            if error.is_null() {
                return self.print(module);
            }
            let text = (api.LLVMGetErrorMessage)(error);
            let message = Message::error(Origin::BackEnd, CStr::from_ptr(text).to_string_lossy());
            (api.LLVMDisposeErrorMessage)(text);
            Err(message)
        })
    }

    fn lower(
        &self,
        ir: &str,
        sm: &str,
        features: &str,
        disguised: bool,
    ) -> Result<String, Message> {
        let (api, machine) = (&self.api, self.machine(source::triple(ir), sm, features)?);
        // SAFETY: the module and the machine are alive, and each message and buffer is used once.
        self.with_module(ir, &machine, |_, module| unsafe {
            if disguised {
                built::reveal(api, module);
            }
            self.verify(module)?;
            let (mut error, mut output) = (null_mut(), null_mut());
            // `llc` tells the passes that NVPTX has no C library. The C API does not, and would
            // turn a call of `sqrtf` into an instruction.
            let mut function = (api.LLVMGetFirstFunction)(module);
            while !function.is_null() {
                if (api.LLVMIsDeclaration)(function) == 0 {
                    (api.LLVMAddTargetDependentFunctionAttr)(
                        function,
                        c"no-builtins".as_ptr(),
                        c"".as_ptr(),
                    );
                }
                function = (api.LLVMGetNextFunction)(function);
            }
            if (api.LLVMTargetMachineEmitToMemoryBuffer)(
                machine.handle,
                module,
                ASSEMBLY_FILE,
                &mut error,
                &mut output,
            ) != 0
            {
                return Err(Message::error(Origin::BackEnd, self.take_text(error)));
            }
            let bytes = std::slice::from_raw_parts(
                (api.LLVMGetBufferStart)(output).cast(),
                (api.LLVMGetBufferSize)(output),
            );
            self.messages.borrow_mut().extend(Message::of_odd_byte(bytes));
            let ptx = String::from_utf8_lossy(bytes).into_owned();
            (api.LLVMDisposeMemoryBuffer)(output);
            Ok(ptx)
        })
    }
}
