//! Tensor memory, and the tensor core that uses it.
