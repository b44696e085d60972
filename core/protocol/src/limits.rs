//! The limits on input that the page and the command line share.

/// What the compressed part of a link may unpack to.
pub const LINK_UNPACKED_BYTES: usize = 16 << 20;
/// GitHub takes no longer comment, and Chromium opens no longer address.
pub const COMMENT_CHARACTERS: usize = 65_536;
pub const ADDRESS_CHARACTERS: usize = 2 << 20;
/// A registry file of a user's own LLVM. A shipped release has under 4 MiB.
pub const REGISTRY_BYTES: usize = 64 << 20;
