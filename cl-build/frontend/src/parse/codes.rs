//! What the parser reports.

crate::diagnostic::codes! {
    /// The text does not follow the grammar of OpenCL C.
    ///
    /// The message says what was expected. If the line looks right, look at the end of the one before it, and at the
    /// macros that it uses.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *out) { out[0] = (1 + 2; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *out) { out[0] = (1 + 2); }
    /// ```
    error SYNTAX = "syntax";

    /// A keyword is used as a name.
    ///
    /// OpenCL C reserves several words that are free in C: `half`, `kernel`, `global`, `local`, `constant`, `private`,
    /// `generic`, `read_only`, `write_only`, `read_write` and, from 2.0, `pipe`.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *out, int n) { int half = n / 2; out[0] = out[half]; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *out, int n) { int middle = n / 2; out[0] = out[middle]; }
    /// ```
    error KEYWORD_AS_NAME = "keyword-as-name";

    /// A declaration has specifiers that do not go together: two types, two storage classes, two address spaces or two
    /// access qualifiers.
    ///
    /// ```cl,wrong
    /// kernel void k(global local int *out) {}
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *out) {}
    /// ```
    error CONFLICTING_SPECIFIERS = "conflicting-specifiers";
}
