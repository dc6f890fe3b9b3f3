//! What the extensions of vendors and of clang add to the language.
//!
//! A named profile has those that it lists. The default profile stands for whichever device a program is meant for, so
//! it has those that the program enables, and takes a name that is plainly a vendor's even without that.

use super::Checker;
use crate::builtins::{self, Unmet};
use crate::target::Target;
use crate::token::TokenId;

impl Checker<'_> {
    /// Whether the program may use `extension`, which is one of clang's own. Those take a pragma on every driver.
    pub(super) fn has_extension(&self, extension: &str) -> bool {
        self.availability.enabled.contains(extension)
            && (self.target.profile.is_default() || self.target.has(extension))
    }

    /// Whether `name` may come with an extension that the program may use.
    pub(super) fn has_vendor_name(&self, name: &str) -> bool {
        match self.target.profile.is_default() {
            true => builtins::comes_with(name, self.availability.enabled.iter().copied()),
            false => builtins::comes_with(name, self.target.extensions()),
        }
    }

    /// Deals with the undeclared name at `at`, which nothing excuses, if it is a vendor's known one.
    pub(super) fn use_vendor_name(&mut self, at: TokenId) -> bool {
        let name = self.spelling(at);
        let Some(extension) = builtins::vendor_extension(name).filter(|_| builtins::has_vendor_mark(name)) else {
            return false;
        };
        if self.target.profile.is_default() {
            self.out.vendor_uses.push(at);
        } else {
            let unmet = |target: &Target| {
                let is_offered = builtins::comes_with(name, target.extensions());
                (!is_offered).then_some(Unmet::Capability(extension))
            };
            self.report_unavailable(&format!("`{name}`"), &unmet, at.into());
        }
        true
    }
}
