//! The analysis that spares many kernels the search for races. A wrong yes would hide a race.

use cl_build_frontend::inspect::with_lowered;
use cl_build_frontend::lang::Version;
use cl_build_frontend::target::Target;

fn separates(body: &str) -> bool {
    let text = format!(
        "#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
        int from_local(__local int *p) {{ return *p; }}
        int from_anywhere(int *p) {{ return *p; }}
        int passed_on(long address) {{ return from_anywhere((int *)address); }}
        int twice(int x) {{ return 2 * x; }}
        __kernel void k(__global int *v, __local int *t, int n) {{ int i = get_local_id(0); {body} }}"
    );
    let target = Target { version: Version::V2_0, ..Target::default() };
    with_lowered(&text, &target, |program| program.separates_reads_from_writes("k")).unwrap().unwrap()
}

#[test]
fn barriers_on_every_path_separate() {
    for body in [
        "t[i] = twice(v[i]); SYNC; v[i] = t[0];",
        "t[i] = 1; work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); v[i] = t[0];",
        "while (n--) { t[i] = n; SYNC; v[i] += t[0]; SYNC; }",
        "t[i] = 1; if (n) SYNC; else { v[i] = 0; SYNC; } v[i] = t[0];",
        "vstore2((int2)(i), i, t); atomic_inc(t); SYNC; v[i] = vload2(0, t).x;",
    ] {
        assert!(separates(body), "{body}");
    }
}

#[test]
fn a_read_and_a_write_that_may_share_a_phase_do_not() {
    for body in [
        "t[i] = 1; v[i] = t[0];",
        "SYNC; v[i] = t[0]; t[i] = 1; SYNC;",
        "SYNC; if (i) v[i] = t[0]; else t[0] = 1;",
        "switch (i) { case 0: t[0] = 1; break; case 1: break; default: v[i] = t[0]; }",
        "t[i] = 1; if (n) SYNC; v[i] = t[0];",
        "while (n--) { t[i] = n; SYNC; v[i] += t[0]; }",
        "again: t[i] = n; SYNC; v[i] += t[0]; if (n--) goto again;",
        "t[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); v[i] = t[0];",
        "t[i] = 1; barrier(n); v[i] = t[0];",
        "t[i] = 1; mem_fence(CLK_LOCAL_MEM_FENCE); v[i] = t[0];",
        "atomic_inc(t); v[i] = vload2(0, t).x;",
        "int *p = t; p[i] = 1; v[i] = p[0];",
        "t[i] = 1; v[i] = from_local(t);",
        "t[i] = 1; v[i] = passed_on(n);",
        "t[i] = 1; async_work_group_copy(v, t, 4, 0);",
        "v[i] = t[0]; __asm__(\"\");",
    ] {
        assert!(!separates(body), "{body}");
    }
}
