//! Which family each opcode belongs to.

use super::{
    barriers, bits, carry, compare, convert, copies, decoder::Decoder, fences, floats, integers,
    launch_control, matrix, mbarrier, memory, moves, special, tcgen05, tensor, tensormap, video,
    warp, wgmma, wmma,
};
use crate::code::CodeBuilder;
use ptx_explorer_ptx::Opcode;

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    use Opcode::*;
    match decoder.opcode() {
        Mov | Selp | Cvta | Isspacep | Mapa | Getctarank => moves::decode(code, decoder),
        Setp | Set | Slct | Testp => compare::decode(code, decoder),
        Cvt => convert::decode(code, decoder),
        Ld | Ldu | St | Atom | Red if !decoder.has("async") => memory::decode(code, decoder),
        Fence | Membar => fences::decode(code, decoder),
        Bar | Barrier | Setmaxnreg | Nanosleep | Exit | Trap | Brkpt => {
            barriers::decode(code, decoder)
        }
        Mbarrier => mbarrier::decode(code, decoder),
        Cp if decoder.has("tensor") => tensor::decode(code, decoder),
        Cp | St | Red => copies::decode(code, decoder),
        Shfl | Vote | Match | Redux | Elect | Activemask => warp::decode(code, decoder),
        Ldmatrix | Stmatrix | Movmatrix | Mma => matrix::decode(code, decoder),
        Tensormap => tensormap::decode(code, decoder),
        Wgmma => wgmma::decode(code, decoder),
        Tcgen05 => tcgen05::decode(code, decoder),
        Clusterlaunchcontrol => launch_control::decode(code, decoder),
        Wmma => wmma::decode(code, decoder),
        Createpolicy => special::policy(code, decoder),
        // Hints, and what matters only between grids.
        Prefetch | Prefetchu | Applypriority | Discard | Griddepcontrol | Pmevent => {
            decoder.ignore_modifiers();
            Some(())
        }
        _ if decoder.is_on_floats() => floats::decode(code, decoder),
        Clmad | Popc | Clz | Brev | Bfind | Bfe | Bfi | Bmsk | Szext | Fns | Prmt | Shf | Lop3 => {
            bits::decode(code, decoder)
        }
        Addc | Subc | Madc => carry::decode(code, decoder),
        Add | Sub | Mad if decoder.has("cc") => carry::decode(code, decoder),
        opcode if video::lanes(opcode).is_some() => video::decode(code, decoder),
        _ => integers::decode(code, decoder),
    }
}
