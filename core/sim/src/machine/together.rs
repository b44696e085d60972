//! Hands what threads do [`Together`] to the part of the machine that does it.

use super::{Machine, meeting::Party};
use crate::{
    bits::mask,
    program::{Queue, Together},
    stop::Result,
};

impl Machine<'_> {
    /// There is a party for each warp, so only a wgmma has more than one.
    pub(super) fn do_together(&mut self, parties: &[Party<'_>]) -> Result {
        let party = &parties[0];
        match party.instruction().action {
            Together::Exchange { exchange, syncs } => {
                self.exchange(party, exchange);
                if syncs {
                    self.pass_on(party);
                }
            }
            Together::Synchronise => self.synchronise(party),
            Together::Barrier { waits, has_count, tally } => {
                let operand = |at| party.scalar(self, at) & mask(32);
                let barrier = (operand(0), has_count.then(|| operand(1)));
                self.arrive_at_barrier(party, barrier, waits, tally)?;
            }
            Together::SetRegisters { increases } => {
                self.set_register_count(party, party.scalar(self, 0), increases)?;
            }
            Together::LoadMatrices(ref rows) => self.load_matrices(party, rows)?,
            Together::StoreMatrices(ref rows) => self.store_matrices(party, rows)?,
            Together::Transpose(ref wirings) => self.transpose(party, wirings)?,
            Together::Multiply(ref multiply) => self.multiply(party, multiply)?,
            Together::Wgmma(ref wgmma) => self.wgmma(parties, wgmma)?,
            Together::WgmmaFence => {
                self.warps[party.warp].wgmma_fenced = true;
                self.synchronise(party);
            }
            Together::WgmmaCommit => {
                self.commit(party.group(), Queue::Wgmma);
                self.synchronise(party);
            }
            Together::WgmmaWait => {
                self.wait_for_groups(party.group(), Queue::Wgmma, party.scalar(self, 0), false)?;
                self.synchronise(party);
            }
            Together::PublishMap(scope) => self.publish_map(party, scope)?,
            Together::TensorMemory(action) => self.use_tensor_memory(party, action)?,
        }
        Ok(())
    }
}
