//! Moves the bytes of a copy that lands.

use super::{
    Machine,
    copies::{AsyncCopy, Pieces},
};
use crate::{bits::little_endian, program::Combine, span::Span};

impl Machine<'_> {
    /// Moves pieces from one region to another, with zeros for a fill. `None` if they are one.
    fn move_plainly(&mut self, source: u32, from: &[Span], to: &[Span]) -> Option<()> {
        let regions = [source, to[0].region].map(|region| region as usize);
        let (source, target) = match from.iter().all(|from| from.size == 0) {
            true => (&[][..], &mut self.regions[regions[1]]),
            false => self
                .regions
                .get_disjoint_mut(regions)
                .map(|[from, to]| (&from.bytes[..], to))
                .ok()?,
        };
        let target = target.bytes.to_mut();
        for (from, to) in from.iter().zip(to) {
            let (source, target) =
                (source.get(from.bytes()).unwrap_or_default(), &mut target[to.bytes()]);
            // The common size needs no call.
            match (source.len(), target.len()) {
                (16, 16) => target[..16].copy_from_slice(&source[..16]),
                (taken, _) => {
                    target[..taken].copy_from_slice(source);
                    target[taken..].fill(0);
                }
            }
        }
        Some(())
    }

    pub(super) fn move_pieces(&mut self, copy: &AsyncCopy) {
        let (Pieces { from, to }, mut bytes) = (&copy.pieces, Vec::new());
        let source = from.iter().find(|from| from.size > 0).or(from.first());
        let is_plain = matches!(copy.combine, Combine::Overwrite)
            && copy.fill == [0; 16]
            && from.iter().all(|it| it.size == 0 || Some(it.region) == source.map(|it| it.region))
            && to.iter().all(|it| it.region == to[0].region);
        if is_plain
            && source.and_then(|source| self.move_plainly(source.region, from, to)).is_some()
        {
            return;
        }
        for (from, to) in from.iter().zip(to) {
            bytes.clear();
            bytes.extend_from_slice(&self.regions[from.region as usize].bytes[from.bytes()]);
            copy.combine.convert(&mut bytes);
            bytes.extend((from.bytes().len()..to.bytes().len()).map(|at| copy.fill[at % 16]));
            let target = &mut self.regions[to.region as usize].bytes.to_mut()[to.bytes()];
            let Combine::Reduce(update, width) = copy.combine else {
                target.copy_from_slice(&bytes);
                continue;
            };
            for (old, new) in target.chunks_exact_mut(width).zip(bytes.chunks_exact(width)) {
                let value = update.apply(little_endian(old), little_endian(new), 8 * width as u32);
                old.copy_from_slice(&value.to_le_bytes()[..width]);
            }
        }
    }
}
