//! Makes the types that several programs of one call declare alike into one Rust type.
//!
//! In `bindings.rs` the items of each type stand between the lines `//@ type NAME KEY` and `//@ end`, and two types
//! have the same key if they have the same declaration and layout. The first program to have a key keeps its items.
//! The others import them.

use std::collections::{BTreeMap, HashMap};

/// The types met so far in one call.
#[derive(Default)]
pub struct SharedTypes {
    /// By key, the type's path from the call's module.
    paths: HashMap<String, String>,
    /// By name, the type's path, or `None` if the name stands for different types.
    names: BTreeMap<String, Option<String>>,
}

impl SharedTypes {
    /// The `bindings` of the program in `module`, with an import in place of each type that is not new.
    pub fn share(&mut self, module: &str, bindings: &str) -> String {
        let mut parts = bindings.split("\n//@ type ");
        let mut shared = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let (marked, rest) = part.split_once("\n//@ end").unwrap_or((part, ""));
            let (marker, items) = marked.split_once('\n').unwrap_or((marked, ""));
            let (name, key) = marker.split_once(' ').unwrap_or((marker, ""));
            let own = format!("{module}::{name}");
            let path = self.paths.entry(key.into()).or_insert_with(|| own.clone());
            let named = self.names.entry(name.into()).or_insert_with(|| Some(path.clone()));
            named.take_if(|other| other != path);
            let items = if *path == own { items } else { &format!("pub use super::{path} as {name};") };
            shared.extend(["\n", items, rest]);
        }
        shared
    }

    /// Imports that offer each type in the call's module too, unless its name is ambiguous or one of `modules`.
    pub fn exports(&self, modules: &[String]) -> String {
        let free = self.names.iter().filter(|(name, _)| !modules.contains(name));
        free.filter_map(|(name, path)| Some(format!("pub use self::{} as {name};", path.as_ref()?))).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn types_are_shared_by_key_and_not_by_name() {
        let bindings =
            |key| format!("// top\n//@ type A 1\nstruct A;\n//@ end\n//@ type B {key}\nstruct B;\n//@ end\nfn f();");
        let mut types = super::SharedTypes::default();
        assert_eq!(types.share("one", &bindings(2)), "// top\nstruct A;\nstruct B;\nfn f();");
        assert_eq!(types.share("two", &bindings(3)), "// top\npub use super::one::A as A;\nstruct B;\nfn f();");
        assert_eq!(types.exports(&[]), "pub use self::one::A as A;");
        assert_eq!(types.exports(&["A".into()]), "");
    }
}
