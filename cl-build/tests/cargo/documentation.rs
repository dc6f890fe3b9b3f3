//! The snippets in the documentation build.

use cl_build_testing::Scratch;

#[test]
fn the_snippets_of_the_readme_the_guide_and_the_other_pages_build() {
    let app = Scratch::new("pages");
    for page in ["README.md", "docs/guide.md", "docs/moving.md", "docs/diagnostics.md"] {
        let built = app.snippets_of(page).build().succeeded();
        assert!(!built.stderr.contains("warning["), "{page}: {}", built.stderr);
        let _ = std::fs::remove_dir_all(app.path("kernels"));
    }
}
