//! Sizes, alignments and offsets of random records, against clang's.

use cl_build_frontend::lang::Version;
use cl_build_testing::Random;

use crate::errors;

const RECORDS: usize = 60;

/// Random declarations, and the constant expressions that describe their layout.
fn records(random: &mut Random) -> (String, Vec<String>) {
    let mut text = String::from(
        "typedef int loose __attribute__((aligned(1)));\n\
         typedef short roomy __attribute__((aligned(8)));\n\
         enum __attribute__((packed)) small { S = 200 };\n\
         enum wide { W = 1L << 40 };\n",
    );
    let mut types: Vec<String> =
        "bool,char,ushort,int,long,half,float,double,size_t,char2,uchar3,short3,float2,float3,int4,\
        double3,long8,float16,loose,enum small,enum wide,global int *"
            .split(',')
            .map(String::from)
            .collect();
    let mut measures = Vec::new();
    let attribute = |random: &mut Random| match random.below(12) {
        0 | 1 => " __attribute__((packed))".into(),
        2 | 3 => format!(" __attribute__((aligned({})))", 1 << random.below(7)),
        4 => format!(" __attribute__((packed, aligned({})))", 1 << random.below(4)),
        5 if random.one_in(3) => " __attribute__((aligned))".into(),
        _ => String::new(),
    };
    for index in 0..RECORDS {
        let name = format!("{} r{index}", if random.one_in(5) { "union" } else { "struct" });
        let mut body = String::new();
        for field in 0..1 + random.below(5) {
            let member = match random.below(10) {
                0 => format!("roomy f{field}"),
                1 | 2 => format!("{} f{field}[{}]", random.pick(&types), 1 + random.below(3)),
                _ => format!("{} f{field}", random.pick(&types)),
            };
            let member = format!("{member}{};", attribute(random));
            body += &if random.one_in(8) {
                format!(" struct {{ char pad{field}; {member} }};")
            } else {
                format!(" {member}")
            };
            measures.push(format!("__builtin_offsetof({name}, f{field})"));
        }
        let record = format!("{name} {{{body} }}{};\n", attribute(random));
        text += &if random.one_in(5) {
            format!("#pragma pack(push, {})\n{record}#pragma pack(pop)\n", 1 << random.below(5))
        } else {
            record
        };
        measures.extend([format!("sizeof({name})"), format!("__alignof__({name})")]);
        types.push(name);
    }
    (text, measures)
}

/// What clang computes for each measure.
fn measured(text: &str, measures: &[String]) -> Option<Vec<u64>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("main.cl"),
        format!("{text}constant long measures[] = {{{}}};", measures.join(",")),
    )
    .unwrap();
    let mut clang = cl_build_testing::clang(19, "CL1.2")?;
    let output = clang.args(["-S", "-emit-llvm", "-o", "-", "main.cl"]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let module = String::from_utf8(output.stdout).unwrap();
    let values = module.lines().find(|line| line.starts_with("@measures")).unwrap().split("i64 ").skip(1);
    Some(values.map(|value| value.split([',', ']']).next().unwrap().parse().unwrap()).collect())
}

#[test]
fn random_records_are_laid_out_as_clang_does() {
    for seed in 0..20 {
        let (text, measures) = records(&mut Random::new(seed));
        let Some(values) = measured(&text, &measures) else { return };
        assert_eq!(values.len(), measures.len());
        // Each assertion is made to fail, since one that the checker could not compute would pass.
        let assertions: Vec<_> = measures
            .iter()
            .zip(values)
            .map(|(measure, value)| format!("_Static_assert({measure} != {value});\n"))
            .collect();
        for some in assertions.chunks(40) {
            let found = errors(&format!("{text}{}", some.concat()), Version::V1_2);
            let confirmed = |assertion: &&String| {
                let mut failed = found.iter().filter(|error| error.code.name == "static-assertion");
                failed.any(|error| error.primary.as_ref().is_some_and(|label| label.at.text == assertion.trim_end()))
            };
            assert_eq!(some.iter().find(|assertion| !confirmed(assertion)), None, "seed {seed}:\n{text}");
        }
    }
}
