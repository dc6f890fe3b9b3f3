//! Random operators, conversions and calls on operands of every kind: the checker refuses the lines that both clangs do.
//!
//! `CL_BUILD_TEST_SEED` picks other programs than the usual ones.

use cl_build_frontend::builtins::{self, Builtin, Shape, Slot};
use cl_build_frontend::lang::Version;
use cl_build_frontend::target::Target;
use cl_build_testing::Random;

use crate::{errors, judges, line_of};

const HEAD: &str = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct { int n; float4 v; int a[2]; } rec; enum mode { OFF, ON }; struct later; void nothing(void) {}
void test(bool b, char c, uchar uc, short s, int i, uint u, long l, ulong ul, half h, float f, double d, size_t z, enum mode e,
  char4 c4, uchar4 uc4, short8 s8, int2 i2, int4 i4, uint4 u4, long2 l2, half4 h4, float2 f2, float3 f3, float4 f4, double2 d2,
  global int *gi, global uint *gu, global float *gf, const global float *cgf, local int *li, local float *lf, constant float *kf,
  int *pi, float *pf, global void *gv, global float4 *gf4, global half *gh, volatile global int *vgi, global rec *gr,
  global struct later *gl, int **ppi, rec r, const int ci, read_only image2d_t ri, write_only image2d_t wi,
  read_only image3d_t r3, sampler_t smp, event_t ev) { int ai[4]; float af[4];\n";

const OPERANDS: &str = "b c uc s i u l ul h f d z e c4 uc4 s8 i2 i4 u4 l2 h4 f2 f3 f4 d2 gi gu gf cgf li lf kf pi pf gv gf4 gh vgi gr \
    gl ppi r ci ri wi r3 smp ev ai af 0 1 2u 3L 1.5 1.5f true ON NULL \"text\" f4.xy f4.xx i4.w r.n r.a gr->v kf[0] *cgf nothing() &i &f4";
const TYPES: &[&str] = &[
    "void",
    "bool",
    "char",
    "int",
    "uint",
    "ulong",
    "float",
    "double",
    "enum mode",
    "int2",
    "int4",
    "float2",
    "float4",
    "rec",
    "int *",
    "global int *",
    "local float *",
    "constant char *",
    "global void *",
    "const global float *",
];
const BINARY: &str = "+ - * / % << >> < == & | && || = += -= *= %= <<= &=";
const UNARY: &str = "+ - ! ~ * & ++ --";

struct Generator {
    random: Random,
    operands: Vec<&'static str>,
    builtins: Vec<(String, Vec<Vec<Slot>>)>,
}

impl Generator {
    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[self.random.below(words.len())]
    }

    fn operand(&mut self) -> &'static str {
        self.operands[self.random.below(self.operands.len())]
    }

    /// Mostly an operand that is like what `slot` takes, so that calls are near the line between right and wrong.
    fn argument(&mut self, slot: Slot) -> String {
        match slot {
            _ if self.random.one_in(8) && !matches!(slot, Slot::Pointer { to: Shape::Atomic(_), .. }) => {
                self.operand().into()
            }
            Slot::Value(Shape::Number(..)) if self.random.one_in(4) => {
                self.word("c uc s i u l f d h e b 1 1.5 1.5f").into()
            }
            Slot::Value(Shape::Image(..)) => self.word("ri wi r3").into(),
            Slot::Value(Shape::Opaque(_)) => self.word("smp ev 0").into(),
            // With a pointer to no atomic, the verdict depends on which extensions' overloads a compiler has.
            Slot::Pointer { to: to @ Shape::Atomic(_), .. } => {
                format!("({} {to} *)z", self.word("global local constant generic"))
            }
            Slot::Pointer { .. } if self.random.one_in(2) => {
                self.word("gi gu gf cgf li lf kf pi pf gv gh vgi ai af &f4").into()
            }
            Slot::Pointer { to: Shape::Opaque(_), .. } => "&ev".into(),
            Slot::Pointer { to, space, .. } => format!("({} {to} *)z", space.name()),
            Slot::Value(shape) => format!("({shape})i"),
        }
    }

    fn call(&mut self) -> String {
        let (name, signatures) = self.random.pick(&self.builtins);
        let (name, slots) = (name.clone(), self.random.pick(signatures).clone());
        let arguments: Vec<_> = slots.into_iter().map(|slot| self.argument(slot)).collect();
        format!("{name}({})", arguments.join(", "))
    }

    fn statement(&mut self) -> String {
        let ([x, y, z], ty) = ([(); 3].map(|()| self.operand()), *self.random.pick(TYPES));
        let expr = match self.random.below(12) {
            0..=3 => format!("({x}) {} ({y})", self.word(BINARY)),
            4 => format!("{}({x})", self.word(UNARY)),
            5 => format!("({}) ? ({y}) : ({z})", if self.random.one_in(2) { x } else { self.word("i i4 c4") }),
            6 => format!("({ty}){x}"),
            7 => format!("({x})[{y}]"),
            8 => x.into(),
            _ => self.call(),
        };
        // What is done with the result shows whether it has the right type.
        match self.random.below(6) {
            0 if ty != "void" => format!("{{ {ty} result = {expr}; }}"),
            1 => format!("if ({expr});"),
            2 => format!("{{ typedef char is_four[sizeof({expr}) == 4 ? -1 : 1]; }}"),
            _ => format!("{expr};"),
        }
    }
}

/// The overloaded builtins that clang has too, with their signatures.
fn builtins(version: Version) -> Vec<(String, Vec<Vec<Slot>>)> {
    let target = Target { version, ..Target::default() };
    let mut random = Random::new(0);
    let is_sampled = |name: &String| {
        !["convert_", "vstore", "vload"].iter().any(|family| name.starts_with(family)) || random.one_in(20)
    };
    let signatures = |name: String| {
        let Some(Builtin::Overloaded(overloads)) = builtins::lookup(&name) else { return None };
        let is_core = overloads
            .iter()
            .any(|overload| overload.gate.since <= version && overload.gate.capabilities(version).is_empty());
        let offered = overloads.into_iter().filter(|overload| overload.gate.unmet(&target).is_none());
        let signatures: Vec<_> = offered.map(|overload| overload.parameters).collect();
        (is_core && !signatures.is_empty()).then_some((name, signatures))
    };
    builtins::names().into_iter().filter(is_sampled).filter_map(signatures).collect()
}

#[test]
fn random_statements_get_clangs_verdict() {
    let seed = std::env::var("CL_BUILD_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut faults = Vec::new();
    for version in [Version::V1_2, Version::V2_0, Version::V3_0] {
        let operands = OPERANDS.split(' ').collect();
        let mut generator =
            Generator { random: Random::new(seed * 1000 + version as u64), operands, builtins: builtins(version) };
        let statements: Vec<_> = (0..2500).map(|_| generator.statement()).collect();
        let (first, program) = (HEAD.lines().count() + 1, |lines: &[String]| format!("{HEAD}{}\n}}", lines.join("\n")));
        let Some(verdict) = judges::verdict(&program(&statements), version) else { return };
        // Few enough at a time that the errors stay below their limit.
        for (start, some) in (0..).step_by(25).zip(statements.chunks(25)) {
            let errors = errors(&program(some), version);
            for (line, statement) in (first..).zip(some) {
                let ours = errors.iter().find(|error| line_of(error) == line).map(|error| &error.message);
                let theirs = verdict.refused.get(&(start + line));
                if ours.is_some() != theirs.is_some() && !is_intended(statement, theirs) {
                    let theirs = if verdict.disputed.contains(&(start + line)) {
                        "disputed"
                    } else {
                        theirs.map_or("passes", String::as_str)
                    };
                    faults.push(format!("{version}: {statement}\n    we: {ours:?}\n    clang: {theirs}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} differences:\n{}", faults.len(), faults.join("\n"));
}

/// Whether the checker differs from clang on purpose, given clang's message if it refuses the statement.
fn is_intended(statement: &str, refusal: Option<&String>) -> bool {
    match refusal {
        // Some drivers define `NULL` as `0`. And a constant that the checker does not compute may be a null pointer.
        Some(message) => {
            (statement.contains("NULL") && message.contains("changes address space"))
                || (["NULL", "text", "kf"].iter().any(|address| statement.contains(address))
                    && message.contains("integer to pointer"))
        }
        // Clang lets these through although they are meaningless, and later stages fail on them.
        None => ["wait_group_events", "2)NULL", "4)NULL"].iter().any(|part| statement.contains(part)),
    }
}
