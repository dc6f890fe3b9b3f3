//! What ends up embedded.

use cl_build_testing::Scratch;

use crate::{kernel, print_source};

#[test]
fn programs_are_joined_instantiated_and_configured_in_several_builds() {
    let app = Scratch::new("assembled");
    app.write("kernels/sum.cl", "__kernel void NAME(__global T *out) { *out = TABLE[1]; }\n");
    app.write("kernels/plain.cl", kernel("plain", "SIZE")).write("kernels/special.cl", kernel("special", "SIZE"));
    app.write("other folder/größe.cl", format!("\u{feff}{}", kernel("k", "TILE").replace('\n', "\r\n")));
    app.build_script(
        r#"
        use cl_build::{Build, Program};
        Build::new()
            .dir("kernels")
            .define("SIZE", 4)
            .configure("special.cl", |special| special.define("SIZE", 8).std("CL3.0"))
            .program(
                Program::new("sums")
                    .text("table", "__constant int TABLE[] = {1, 2};")
                    .template("kernels/sum.cl", [("NAME", "sum_int"), ("T", "int")])
                    .template("kernels/sum.cl", [("NAME", "sum_float"), ("T", "float")]),
            )
            .compile();
        Build::new().file("other folder/größe.cl").runtime_define("TILE", [8, 16]).compile();
        "#,
    );
    app.main(
        r##"
        use cl_build_runtime::include_cl;
        let (plain, special, sums) = (include_cl!("plain.cl"), include_cl!("special.cl"), include_cl!("sums"));
        assert!(plain.source().contains("#define SIZE 4") && plain.options() == "-cl-std=CL1.2");
        assert!(special.source().contains("#define SIZE 8") && special.options() == "-cl-std=CL3.0");
        assert!(!special.source().contains("#define SIZE 4"));
        assert!(!include_cl!("größe.cl").source().contains(['\r', '\u{feff}']));
        assert!(!include_cl!("größe.cl").source().contains("#define TILE"));
        for (number, _) in (1..).zip(sums.source().lines()).filter(|(_, line)| line.contains("__kernel")) {
            let at = sums.locate(number).unwrap();
            println!("{at} {}", at.includes().next().unwrap().file());
        }
        "##,
    );
    assert_eq!(
        app.run(),
        "kernels/sum.cl:1 <sum.cl with NAME=sum_int, T=int>\nkernels/sum.cl:1 <sum.cl with NAME=sum_float, T=float>\n"
    );
    app.main(&print_source("sum.cl")).build().failed_with(&["sum.cl", "`sums`"]);
}

#[test]
fn two_folders_give_the_same_bytes() {
    let embedded = |name: &str| {
        let app = Scratch::new(name);
        let outside = cl_build_testing::Folder::new();
        outside.write("lib/outside.h", "#define OUTSIDE __FILE__\n");
        let includes = "#include \"../inside.h\"\n#include <lib/outside.h>\n#include \"made.h\"\n";
        app.write("kernels/main.cl", format!("{includes}{}", kernel("k", "1"))).write("inside.h", "#pragma once\n");
        app.build_script(&format!(
            r##"
            let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
            std::fs::write(out.join("made.h"), "#pragma once").unwrap();
            cl_build::Build::new().dir("kernels").include(out).include({:?}).compile();
            "##,
            outside.path("")
        ));
        let folder = app.main(r#"print!("{}/cl-build/programs", env!("OUT_DIR"));"#).run();
        let program = std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
        let files = std::fs::read_dir(&program)
            .unwrap()
            .flatten()
            .map(|file| (file.file_name(), std::fs::read(file.path()).unwrap()));
        (program.file_name().unwrap().to_owned(), files.collect::<std::collections::BTreeMap<_, _>>())
    };
    let (first, second) = (embedded("folder-one"), embedded("folder-two"));
    assert!(first.1.len() >= 4 && first == second, "{first:?}\n{second:?}");
}
