//! How mistakes reach the user.

use cl_build_testing::{Ran, Scratch};

use crate::{KERNELS, kernel, print_source};

#[test]
fn a_typo_two_includes_deep_fails_the_build_at_its_line_until_it_is_fixed() {
    let app = Scratch::new("deep-typo");
    app.build_script(KERNELS).main(&print_source("main.cl"));
    app.write("kernels/main.cl", format!("#include \"lib/outer.h\"\n{}", kernel("k", "twice(1)")));
    app.write("kernels/lib/outer.h", "// Outer.\n#include \"inner.h\"\n");
    let inner = |name: &str| format!("// Inner.\n\nint twice(int value) {{ return 2 * {name}; }}\n");
    app.write("kernels/lib/inner.h", inner("valeu"));

    let at = |file: &str, place: &str| format!("{}:{place}", app.path("kernels").join(file).display());
    let places = [at("lib/inner.h", "3:35"), at("lib/outer.h", "2"), at("main.cl", "1")];
    let failed = app.build().failed_with(&["`valeu`", "^^^^^", &places[0], &places[1], &places[2]]);
    assert!(!failed.stderr.contains("--- stdout"), "the script's output was dumped:\n{}", failed.stderr);
    app.build().failed_with(&[&places[0]]);

    Ran::of(app.cargo("build").env("CL_BUILD_CHECK", "warn")).succeeded().said(&["warning[", &places[0]]);
    app.build().failed_with(&[&places[0]]);

    app.write("kernels/lib/inner.h", inner("value"));
    assert!(app.run().contains("return 2 * value;"));
    assert!(!app.reruns());
}

#[test]
fn every_build_of_a_script_reports() {
    let app = Scratch::new("several-failures");
    app.write("a/one.cl", kernel("k", "first")).write("b/two.cl", kernel("k", "second"));
    app.write("c/same.cl", kernel("k", "1")).write("d/same.cl", kernel("k", "2"));
    app.build_script(r#"for dir in ["a", "b", "c", "d", "e"] { cl_build::Build::new().dir(dir).compile(); }"#);
    app.build().failed_with(&["`first`", "`second`", "both have a program named `same.cl`", "e` does not exist"]);
}

#[test]
fn try_compile_hands_back_the_errors_or_the_programs() {
    let app = Scratch::new("try-compile");
    app.write("fill.cl", format!("\n{}", kernel("fill", "VALUE"))).main(&print_source("fill.cl")).build_script(
        r##"
        let mut build = cl_build::Build::new();
        let error = build.file("fill.cl").try_compile().unwrap_err();
        let [found] = error.diagnostics() else { panic!("{error}") };
        assert!(found.path().unwrap().ends_with("fill.cl") && found.message().contains("VALUE"));
        assert_eq!((found.line(), found.column()), (Some(2), Some(48)));
        assert!(format!("{error:?}").contains(&format!("error[{}]", found.code())));

        let output = build.define("VALUE", 7).std("CL2.0").driver_option("-cl-mad-enable").try_compile().unwrap();
        let program = output.program("fill.cl").unwrap();
        assert_eq!(program.options(), "-cl-std=CL2.0 -cl-mad-enable");
        assert_eq!(program.kernels().collect::<Vec<_>>(), ["fill"]);
        assert!(program.source().contains("#define VALUE 7") && output.warnings().is_empty());
        "##,
    );
    assert!(app.run().contains("#define VALUE 7"));
}

#[test]
fn an_editor_gets_kernel_errors_from_rustc_beside_those_of_the_crate() {
    let app = Scratch::new("editor");
    app.write("kernels/bad.cl", kernel("k", "missing")).build_script(KERNELS);
    app.main(&format!("{}\nlet _: u8 = \"text\";", print_source("bad.cl")));
    let check = Ran::of(app.cargo("check").arg("--message-format=json").env("CL_BUILD_REPORT", "rustc")).exited(101);
    let messages: Vec<_> = check.stdout.lines().filter(|line| line.contains("compiler-message")).collect();
    assert!(messages.iter().any(|message| message.contains("bad.cl:1:45")), "{messages:#?}");
    assert!(messages.iter().any(|message| message.contains("E0308")), "{messages:#?}");

    app.main("");
    Ran::of(app.cargo("check").env("CL_BUILD_REPORT", "rustc")).succeeded().said(&["bad.cl:1:45: error["]);
}

#[test]
#[cfg(unix)]
fn the_users_text_cannot_become_a_directive() {
    let app = Scratch::new("odd-text");
    let name = "a \"b\"\\\ncargo::rustc-cfg=injected\n.cl";
    app.write(
        app.path("kernels").join(name),
        format!("#warning x\rcargo::rustc-cfg=injected\n{}", kernel("k", "1")).replace('\r', "\x0b"),
    );
    app.build_script(&format!("print!(\"an unfinished line\"); {KERNELS}"));
    app.main(&format!(
        "#[allow(unexpected_cfgs)] let injected = cfg!(injected); assert!(!injected); {}",
        print_source(name)
    ));
    assert!(app.run().contains("*out = 1;"));
    assert!(!app.reruns());
    app.write(app.path("kernels").join(name), kernel("k", "2"));
    assert!(app.run().contains("*out = 2;"));
}

#[test]
fn outside_a_build_script_it_says_so() {
    // Cargo gives a test `OUT_DIR` only if its package has a build script, which this one has not.
    let error = cl_build::Build::new().try_compile().unwrap_err();
    assert!(error.to_string().contains("this is not a build script"), "{error}");
}
