//! What sm_100 and sm_120 add beside their tensor cores.
