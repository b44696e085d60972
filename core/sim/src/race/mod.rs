//! Finds races by happens-before, whether or not this schedule showed them.
//!
//! Threads and barriers are agents with vector clocks. An asynchronous operation has no clock: it
//! is over for whoever knows of one of its *witnesses*, such as the phase that it completed on.
//! Lanes that execute an access together are still agents apart, and can race with each other.
//!
//! What this can miss: a race on a path that this run did not take; one that a lock's order in this
//! run hides; one between writes of equal bytes, which is only noted; and one with a finished
//! block's read, when many blocks read the same bytes and only some are ordered.

mod access;
mod channel;
mod clock;
mod crowd;
mod operation;
mod page;
mod record;
mod shadow;
mod view;

pub use access::{Access, Kind, Lack, Pipelined, Unordered};
pub use channel::{Agent, Change, Channel, Memory, Spaces};
pub use clock::{Clock, Stamp};
pub use operation::{AsyncAccess, BoxLayout, Operation, Witness};
pub use record::{MOST_ASYNC_ACCESSES, Record};
pub use shadow::{Found, Shadow};
pub use view::{Pool, View, Views};
