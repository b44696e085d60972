//! The matrix products of Triton, Gluon and CUTLASS, whole and with seeded bugs.
