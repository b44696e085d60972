//! The part of LLVM's C API that workers use. It is the same from 15 to 23.

#![allow(unsafe_code, non_snake_case)]

use libloading::Library;
use std::{
    ffi::{c_char, c_int, c_uint, c_void},
    path::Path,
};

/// Any of LLVM's opaque references.
pub type Ref = *mut c_void;
type Text = *const c_char;
type OwnedText = *mut c_char;

macro_rules! api {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
            /// From LLVM 16 on.
            pub LLVMGetVersion: Option<unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint)>,
        }

        impl Api {
            /// The library stays loaded for the life of the process.
            pub fn load(path: &Path) -> Result<Self, libloading::Error> {
                // SAFETY: the file is a libLLVM, whose functions have the types of its C headers.
                unsafe {
                    let library: &Library = Box::leak(Box::new(Library::new(path)?));
                    Ok(Self {
                        $($name: *library.get(stringify!($name).as_bytes())?,)*
                        LLVMGetVersion: library.get(b"LLVMGetVersion").ok().map(|found| *found),
                    })
                }
            }
        }
    };
}

api! {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMParseCommandLineOptions(c_int, *const Text, Text);
    LLVMInstallFatalErrorHandler(extern "C" fn(Text));
    LLVMDisposeMessage(OwnedText);

    LLVMContextCreate() -> Ref;
    LLVMContextDispose(Ref);
    LLVMContextSetDiagnosticHandler(Ref, extern "C" fn(Ref, Ref), Ref);
    LLVMGetDiagInfoDescription(Ref) -> OwnedText;
    LLVMGetDiagInfoSeverity(Ref) -> c_int;

    LLVMCreateMemoryBufferWithMemoryRangeCopy(Text, usize, Text) -> Ref;
    LLVMGetBufferStart(Ref) -> Text;
    LLVMGetBufferSize(Ref) -> usize;
    LLVMDisposeMemoryBuffer(Ref);

    LLVMParseIRInContext(Ref, Ref, *mut Ref, *mut OwnedText) -> c_int;
    LLVMVerifyModule(Ref, c_int, *mut OwnedText) -> c_int;
    LLVMPrintModuleToString(Ref) -> OwnedText;
    LLVMSetTarget(Ref, Text);
    LLVMSetDataLayout(Ref, Text);
    LLVMGetFirstFunction(Ref) -> Ref;
    LLVMGetNextFunction(Ref) -> Ref;
    LLVMIsDeclaration(Ref) -> c_int;
    LLVMAddTargetDependentFunctionAttr(Ref, Text, Text);

    LLVMGetValueName2(Ref, *mut usize) -> Text;
    LLVMGlobalGetValueType(Ref) -> Ref;
    LLVMAddFunction(Ref, Text, Ref) -> Ref;
    LLVMReplaceAllUsesWith(Ref, Ref);
    LLVMDeleteFunction(Ref);
    LLVMGetNamedMetadataNumOperands(Ref, Text) -> c_uint;
    LLVMGetNamedMetadataOperands(Ref, Text, *mut Ref);
    LLVMAddNamedMetadataOperand(Ref, Text, Ref);

    LLVMGetLinkage(Ref) -> c_uint;
    LLVMSetLinkage(Ref, c_uint);
    LLVMLinkModules2(Ref, Ref) -> c_int;

    LLVMCreatePassBuilderOptions() -> Ref;
    LLVMDisposePassBuilderOptions(Ref);
    LLVMRunPasses(Ref, Text, Ref, Ref) -> Ref;
    LLVMGetErrorMessage(Ref) -> OwnedText;
    LLVMDisposeErrorMessage(OwnedText);

    LLVMGetTargetFromTriple(Text, *mut Ref, *mut OwnedText) -> c_int;
    LLVMCreateTargetMachine(Ref, Text, Text, Text, c_uint, c_uint, c_uint) -> Ref;
    LLVMSetTargetMachineAsmVerbosity(Ref, c_int);
    LLVMCreateTargetDataLayout(Ref) -> Ref;
    LLVMCopyStringRepOfTargetData(Ref) -> OwnedText;
    LLVMDisposeTargetData(Ref);
    LLVMDisposeTargetMachine(Ref);
    LLVMTargetMachineEmitToMemoryBuffer(Ref, Ref, c_uint, *mut OwnedText, *mut Ref) -> c_int;
}

pub const RETURN_STATUS_ACTION: c_int = 2;
pub const ASSEMBLY_FILE: c_uint = 0;
