//! Claret's virtual machine.
