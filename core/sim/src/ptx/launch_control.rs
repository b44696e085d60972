//! `clusterlaunchcontrol`
//!
//! An answer is opaque. Here it is four words: the position of a block, and 1 if it was cancelled.

use super::{decoder::Decoder, memory::generic};
use crate::{bits::mask, code::CodeBuilder, program::Action};

fn query(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let names = ["get_first_ctaid::x", "get_first_ctaid::y", "get_first_ctaid::z", "is_canceled"];
    let words = match decoder.find(|word| names.iter().position(|&name| name == word)) {
        Some(word) => word..word + 1,
        None => decoder.require("get_first_ctaid").and(decoder.require("v4")).map(|()| 0..4)?,
    };
    decoder.pick(&["pred", "b32"]).and(decoder.require("b128"))?;
    let [to, answer] = &decoder.arguments[..] else { return None };
    let (to, answer) = (to.registers()?, answer.registers()?);
    (to.len() == words.len() && answer.len() == 2).then_some(())?;
    for (to, word) in to.into_iter().zip(words) {
        let kept = mask(if word == 3 { 1 } else { 32 });
        code.pure(to, [answer[word / 2]], move |[half]| half >> (word % 2 * 32) & kept);
    }
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    if decoder.take("query_cancel") {
        return query(code, decoder);
    }
    let needed = ["try_cancel", "async", "mbarrier::complete_tx::bytes", "b128"];
    needed.into_iter().try_for_each(|modifier| decoder.require(modifier))?;
    let (space, multicasts) = (decoder.space(), decoder.take("multicast::cluster::all"));
    let [to, barrier] = &decoder.arguments[..] else { return None };
    let inputs = [to.address()?, barrier.address()?].map(|pointer| generic(code, pointer, space));
    code.act(Action::CancelCluster { multicasts }, &inputs, &[]);
    Some(())
}
