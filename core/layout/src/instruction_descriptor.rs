//! The 32 bits that tell `tcgen05.mma` its shape and its types.
