//! What ten times the input costs `cl-build check`, for each way in which a program grows. It needs GNU time.
//!
//! ```sh
//! cargo bench -p cl-build-cli --bench scaling
//! ```

mod measure;

use std::process::Command;

use cl_build_testing::Folder;
use measure::Cost;

/// Writes any headers for a program of some size, and gives its text.
type Grow = fn(&Folder, usize) -> String;

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn kernel(body: String) -> String {
    format!("kernel void k(global int *o) {{\n{body}}}\n")
}

/// A name, the smaller size, the exit status and the program.
const INPUTS: &[(&str, usize, i32, Grow)] = &[
    ("functions", 5_000, 0, |_, count| {
        repeated(count, |n| format!("int f{n}(int x) {{ return min(x, {n}) + 1; }}\n"))
            + &kernel(repeated(count, |n| format!("o[0] = f{n}(o[1]);\n")))
    }),
    ("kernels", 2_000, 0, |_, count| {
        repeated(count, |n| {
            format!("kernel void k{n}(global int *o) {{ o[get_global_id(0)] = {n}; barrier(CLK_GLOBAL_MEM_FENCE); }}\n")
        })
    }),
    ("includes", 1_000, 0, |folder, count| {
        repeated(count, |n| {
            folder.write(
                format!("h{n}.h"),
                format!("#ifndef H{n}\n#define H{n}\n#include \"h{}.h\"\nenum {{ E{n} }};\n#endif\n", n / 2),
            );
            format!("#include \"h{n}.h\"\n")
        })
    }),
    ("macros", 10_000, 0, |_, count| {
        repeated(count, |n| format!("#define M{n}(x) ((x) + {n})\n"))
            + &kernel(repeated(count, |n| format!("o[0] = M{n}(o[1]);\n")))
    }),
    ("table entries", 100_000, 0, |_, count| {
        format!("constant int table[] = {{\n{}}};\n", repeated(count, |n| format!("{n},\n")))
    }),
    ("statements", 2_000, 0, |_, count| {
        let step = |n| format!("int v{n}; if (o[{n}]) v{n} = a[{n} % 8]; else v{n} = x; x += v{n};\n");
        kernel(format!("int a[8] = {{0}}, x = 0;\n{}o[0] = x;\n", repeated(count, step)))
    }),
    ("barriers", 500, 0, |_, count| {
        let barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
        let step = |n| format!("tile[me] = x; {barrier} x += tile[(me + {n}) % 64]; {barrier}\n");
        kernel(format!("local int tile[64]; int me = get_local_id(0), x = 0;\n{}o[me] = x;\n", repeated(count, step)))
    }),
    ("calls in calls", 1_000, 0, |_, count| {
        let function = |n| format!("void f{}(local int *t, int *x) {{ *x += t[{n} % 64]; f{n}(t, x); }}\n", n + 1);
        let start = "local int t[64]; int x = 0; t[get_local_id(0)] = o[0]; barrier(CLK_LOCAL_MEM_FENCE);";
        format!("void f0(local int *t, int *x) {{}}\n{}", repeated(count, function))
            + &kernel(format!("{start} f{count}(t, &x); o[0] = x;\n"))
    }),
    ("jumps back", 2_000, 0, |_, count| {
        let step = |n| format!("l{}: if (o[{n}]) goto l{n};\n", n + 1);
        kernel(format!("local int t[64]; t[get_local_id(0)] = 1;\nl0:\n{}", repeated(count, step)))
    }),
    ("errors", 10_000, 1, |_, count| kernel(repeated(count, |n| format!("o[0] = missing{n};\n")))),
];

fn main() {
    for &(name, size, status, grow) in INPUTS {
        let [small, large] = [size, size * 10].map(|count| {
            let folder = Folder::new();
            folder.write("main.cl", grow(&folder, count));
            Cost::ending_in(
                status,
                Command::new(env!("CARGO_BIN_EXE_cl-build")).arg("check").arg(folder.path("main.cl")),
            )
        });
        let (time, memory) = (large.seconds / small.seconds, large.mebibytes / small.mebibytes);
        println!(
            "{size:7} {name:14} {small}; ten times as many {large}: {time:4.1} times the time, {memory:4.1} the memory"
        );
    }
}
