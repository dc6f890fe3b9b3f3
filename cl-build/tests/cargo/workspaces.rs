//! Several packages together.

use std::path::Path;

use cl_build_testing::{Ran, Scratch, manifest};

use crate::{kernel, print_source};

#[test]
fn a_library_offers_its_headers_and_its_errors_can_be_followed_from_anywhere() {
    let app = Scratch::new("header-user");
    let library = manifest("header-library", &[], &[]);
    app.dependency(r#"header-library = { path = "library" }"#).write("library/Cargo.toml", &library);
    app.write("library/build.rs", r#"fn main() { cl_build::Build::new().export_headers("cl").compile(); }"#);
    app.write("library/src/lib.rs", "").write("library/cl/noise/seed.h", "#define SEED 1\n");
    app.write("kernels/main.cl", format!("#include <noise/seed.h>\n{}", kernel("k", "SEED")));
    app.build_script(r#"cl_build::Build::new().dir("kernels").import_headers("cl-noise").compile();"#);
    app.main(&print_source("main.cl"));
    // Without the key nothing orders the two scripts, and Cargo stops at the first that fails.
    Ran::of(app.cargo("build").arg("--keep-going")).failed_with(&["needs a `links` key", "no dependency exports"]);

    app.write("library/Cargo.toml", library.replace("[package]\n", "[package]\nlinks = \"cl-noise\"\n"));
    assert!(app.run().contains("#line 1 \"noise/seed.h\"\n#define SEED 1"));

    app.write("library/cl/noise/seed.h", "#define SEED 1\nint broken(void) { return nothing; }\n");
    let elsewhere = app.path("library/src");
    let log = Ran::of(app.cargo("build").arg("--workspace").current_dir(&elsewhere)).failed_with(&["`nothing`"]).stderr;
    let shown = log.split("--> ").nth(1).and_then(|rest| rest.split_once(":2:27")).expect(&log).0;
    assert!(elsewhere.join(shown).is_file() && Path::new(shown).ends_with("seed.h"), "{log}");
}

#[test]
#[cfg(unix)]
fn a_package_that_is_reached_through_a_link_embeds_the_same_text() {
    let (app, outside) = (Scratch::new("linked-package"), cl_build_testing::Folder::new());
    app.write("kernels/deep/main.cl", kernel("k", "1"))
        .build_script(crate::KERNELS)
        .main(&print_source("deep/main.cl"));
    std::os::unix::fs::symlink(app.path(""), outside.path("link")).unwrap();
    let ran = Ran::of(app.cargo("run").arg("--manifest-path").arg(outside.path("link/Cargo.toml"))).succeeded();
    assert_eq!(ran.stdout, format!("#line 1 \"kernels/deep/main.cl\"\n{}", kernel("k", "1")));
}

#[test]
fn a_vendored_package_names_its_files_from_its_own_folder() {
    let app = Scratch::new("vendor-user");
    app.dependency(r#"vendored = { path = "vendor/it" }"#).main(r#"print!("{}", vendored::SOURCE);"#);
    app.write("vendor/it/Cargo.toml", manifest("vendored", &[], &[])).write("vendor/it/.cargo-checksum.json", "{}");
    app.write("vendor/it/build.rs", format!("fn main() {{ {} }}", crate::KERNELS));
    app.write("vendor/it/src/lib.rs", r#"pub const SOURCE: &str = cl_build_runtime::include_cl!("k.cl").source();"#);
    app.write("vendor/it/kernels/k.cl", kernel("k", "1"));
    assert_eq!(app.run(), format!("#line 1 \"kernels/k.cl\"\n{}", kernel("k", "1")));
}
