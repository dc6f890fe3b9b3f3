//! What `include_cl!` expands to.
