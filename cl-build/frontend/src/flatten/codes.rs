//! What this stage reports.

crate::diagnostic::codes! {}
