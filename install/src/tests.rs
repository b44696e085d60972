//! Installs from a channel on the loopback interface.
