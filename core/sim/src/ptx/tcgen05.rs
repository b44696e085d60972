//! `tcgen05`

use super::decoder::Decoder;
use crate::code::CodeBuilder;

pub fn decode(_: &mut CodeBuilder, _: &mut Decoder<'_>) -> Option<()> {
    None
}
