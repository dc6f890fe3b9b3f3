//! Declaring and resolving ordinary names, and saying something useful about an undeclared one.

use std::collections::HashSet;

use super::{Category, Checker, Entity, EntityId, EntityKind, Info, Value, codes};
use crate::ast::{DeclaratorId, ExprId, Tree};
use crate::builtins;
use crate::diagnostic::Finding;
use crate::diagnostic::nearest;
use crate::lang::AddressSpace;
use crate::prelude::{self, Meaning};
use crate::preprocess::{PragmaKind, Preprocessed};
use crate::symbol::Symbol;
use crate::target::Capabilities;
use crate::token::{Token, TokenId, TokenKind};
use crate::types::{Kind, Type};

/// The undeclared names that are not reported.
pub(super) struct Excuses {
    /// The user has declared these for checking, or a syntax error may have hidden their declarations, or they have
    /// been reported already.
    names: HashSet<Symbol>,
}

impl Excuses {
    pub fn new(tree: &Tree, source: &Preprocessed, declared: &[String]) -> Self {
        let skipped =
            tree.skipped.iter().flat_map(|range| &source.tokens[range.first.0 as usize..=range.last.0 as usize]);
        let skipped = skipped.filter(|token| token.kind == TokenKind::Name).map(|token| token.symbol);
        let names = declared.iter().filter_map(|name| source.symbols.get(name)).chain(skipped).collect();
        Self { names }
    }
}

/// How the names of a compiler's own functions begin.
const INTRINSICS: [&str; 6] = ["__builtin_", "__sync_", "__atomic_", "__c11_atomic_", "__opencl_atomic_", "__nvvm_"];

/// What an undeclared name is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Value,
    Function,
    Type,
    /// A word before a declaration's type.
    Specifier,
}

impl Checker<'_> {
    pub(super) fn declare_prelude(&mut self) {
        for &(name, entry) in &self.tree.prelude {
            let (kind, ty) = match entry.meaning {
                Meaning::Type(shape) => (EntityKind::Typedef, self.shape_type(shape)),
                Meaning::Enumerator => (EntityKind::Enumerator, Type::INT),
            };
            let entity = self.add_entity(Entity { name, kind, ty, value: Value::Opaque, at: None, declaration: None });
            self.names.bind(name, entity);
        }
    }

    fn add_entity(&mut self, entity: Entity) -> EntityId {
        self.out.entities.push(entity);
        EntityId(self.out.entities.len() as u32 - 1)
    }

    /// Records what the program needs in order to name `entity`, if that is of the prelude.
    pub(super) fn note_use(&mut self, entity: EntityId, at: TokenId) {
        // The prelude's entities are the first.
        if let Some(&(_, entry)) = self.tree.prelude.get(entity.0 as usize) {
            self.need(entry.needs, entry.since, at.into());
        }
    }

    /// Brings a new entity into the innermost scope.
    pub(super) fn introduce(&mut self, at: TokenId, kind: EntityKind, ty: Type) -> EntityId {
        let name = self.symbol(at);
        let entity = self.add_entity(Entity {
            name,
            kind,
            ty,
            value: Value::RunTime,
            at: Some(at),
            declaration: self.declaration,
        });
        self.names.bind(name, entity);
        entity
    }

    /// Like [`Self::introduce`], for what a scope can declare only once.
    pub(super) fn introduce_once(&mut self, at: TokenId, kind: EntityKind, ty: Type) -> EntityId {
        let Some(earlier) = self.names.get_innermost(self.symbol(at)) else { return self.introduce(at, kind, ty) };
        self.redefinition(at, earlier, "is defined twice");
        // Later uses may mean either.
        let same = self.out.types.compatible_with_qualifiers(self.out[earlier].ty, ty);
        self.introduce(at, kind, if same { ty } else { Type::UNKNOWN })
    }

    pub(super) fn record_declarator(&mut self, declarator: DeclaratorId, entity: EntityId) {
        self.out.declarators[declarator.0 as usize] = Some(entity);
    }

    /// Reports that the name at `at`, which is already `earlier`, has this `fault`.
    pub(super) fn redefinition(&mut self, at: TokenId, earlier: EntityId, fault: &str) -> &mut Finding {
        let (name, earlier) = (self.spelling(at), self.out[earlier].at.map(|token| self.source.span(token)));
        let finding = self.error(codes::REDEFINITION, at, format!("`{name}` {fault}"));
        match earlier {
            Some(span) => finding.related(span, "first declared here"),
            None => finding.note(format!("OpenCL C itself declares `{name}`")),
        }
    }

    /// A name that is not being called.
    pub(super) fn name(&mut self, expr: ExprId, name: Symbol) -> Info {
        let at = self.range(expr).first;
        let Some(id) = self.names.get(name) else { return self.unbound_name(name, at) };
        let Entity { kind, mut ty, value, .. } = self.out[id];
        let category = match kind {
            EntityKind::Automatic { depth } | EntityKind::Parameter { depth } => {
                if (depth as usize) < self.bodies.len() {
                    ty = self.captured(ty, at);
                }
                if let Some(AddressSpace::Constant) = ty.space { Category::StaticObject } else { Category::Object }
            }
            EntityKind::Static { .. } => Category::StaticObject,
            EntityKind::Enumerator => {
                self.note_use(id, at);
                Category::Value
            }
            EntityKind::Function(_) if !self.has_extension("__cl_clang_function_pointers") => {
                return self.uncalled_function(at);
            }
            EntityKind::Function(_) | EntityKind::Typedef => return Info::UNKNOWN,
        };
        if ty.is_unknown() {
            Info { entity: Some(id), ..Info::UNKNOWN }
        } else {
            Info { ty, category, value, entity: Some(id) }
        }
    }

    fn unbound_name(&mut self, name: Symbol, at: TokenId) -> Info {
        if matches!(self.text(name), "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") {
            return self.string_of(crate::types::Length::Unknown);
        }
        if !self.is_excused(name) && self.has_builtin(name) {
            self.excuses.names.insert(name);
            return self.uncalled_function(at);
        }
        self.undeclared(at, Use::Value);
        Info::UNKNOWN
    }

    fn uncalled_function(&mut self, at: TokenId) -> Info {
        let name = self.spelling(at);
        self.error(codes::UNSUPPORTED_C, at, format!("the function `{name}` is used as a value"))
            .label("this is not called")
            .note("OpenCL C has no pointers to functions");
        Info::UNKNOWN
    }

    /// Whether some driver may have `name` although the checker does not know it, or nothing more is to be said of it.
    pub(super) fn is_excused(&self, name: Symbol) -> bool {
        let text = self.text(name);
        self.excuses.names.contains(&name)
            || INTRINSICS.iter().any(|prefix| text.starts_with(prefix))
            || self.has_vendor_name(text)
    }

    /// Whether to report a fault of the undeclared `name`: only once, and only if it is not excused.
    pub(super) fn is_first_offence(&mut self, name: Symbol) -> bool {
        let excused = self.is_excused(name);
        self.excuses.names.insert(name);
        !excused
    }

    pub(super) fn undeclared(&mut self, at: TokenId, used_as: Use) {
        if !self.is_excused(self.symbol(at)) && self.use_vendor_name(at) {
            return;
        }
        if !self.is_first_offence(self.symbol(at)) || self.has_said_enough() {
            return;
        }
        if self.tree.items.last().is_none_or(|&last| self.tree[last].range.last < at) {
            // Nobody reads what is found in the tree's appendix, so no time goes into suggestions.
            self.error(codes::UNDECLARED_NAME, at, String::new());
            return;
        }
        let name = self.spelling(at);
        let prelude = prelude::entries(self.target);
        let withheld = prelude.iter().find(|(known, _)| known == name);
        if let Some((_, entry)) = withheld.filter(|(_, entry)| !entry.is_offered_by(self.target)) {
            let unmet = |target: &_| builtins::Unmet::of(entry.needs, entry.since, target);
            return self.report_unavailable(&format!("`{name}`"), &unmet, at.into());
        }
        if self.report_withheld_macro(at) {
            return;
        }
        if name == "pipe" && matches!(used_as, Use::Type | Use::Specifier) {
            self.require(Capabilities::PIPES, crate::lang::Version::V2_0, at, "a pipe");
            return;
        }
        let what = match used_as {
            Use::Value => "the name",
            Use::Function => "the function",
            Use::Type => "the type",
            Use::Specifier => "the macro or keyword",
        };
        let similar = self.similar_name(name, used_as, &prelude);
        let later = self.later_declaration(at).map(|token| self.source.span(token));
        let on_other_devices = self.defined_on_other_devices(at);
        let finding = self.error(codes::UNDECLARED_NAME, at, format!("cannot find {what} `{name}`"));
        finding.label("not declared in this scope");
        if let Some(extension) = builtins::vendor_extension(name) {
            finding.note(format!("`{name}` comes with `{extension}`, which only some drivers have")).help(format!(
                "put this under `#ifdef {extension}`, with `#pragma OPENCL EXTENSION {extension} : enable`"
            ));
        } else if let Some(note) = on_other_devices {
            finding
                .note(note)
                .help("name the profile of a device that the program is for, or define it for the others too");
        } else if let Some(later) = later {
            finding
                .related(later, "it is declared here, too late")
                .help("move that declaration up, or add one before this");
        } else {
            if let Some(similar) = &similar {
                finding.help(format!("did you mean `{similar}`?"));
            }
            finding.helps.extend(runtime_define_hint(name));
        }
    }

    /// Checks the name that a `#pragma unroll` before the loop at `keyword` gives as its count, if it gives one.
    pub(super) fn check_unroll_count(&mut self, keyword: TokenId) {
        let pragmas = &self.source.pragmas;
        let own = pragmas[pragmas.partition_point(|pragma| pragma.next < keyword)..].iter();
        for pragma in own.take_while(|pragma| pragma.next == keyword) {
            let PragmaKind::Unroll(Some(Token { kind: TokenKind::Name, symbol, span, .. })) = pragma.kind else {
                continue;
            };
            let name = self.text(symbol);
            match self.names.get(symbol).map(|entity| self.out[entity]) {
                Some(entity) if !entity.value.is_constant() && !entity.ty.is_unknown() => {
                    Finding::new(codes::NOT_CONSTANT, span, "the count of `#pragma unroll` must be a constant")
                        .add_to(self.findings);
                }
                None if !crate::parse::keywords().any(|keyword| keyword == name) && self.is_first_offence(symbol) => {
                    let finding = Finding::new(codes::UNDECLARED_NAME, span, format!("cannot find the name `{name}`"));
                    finding.add_to(self.findings).helps.extend(runtime_define_hint(name));
                }
                _ => {}
            }
        }
    }

    fn similar_name(&self, name: &str, used_as: Use, prelude: &[(String, prelude::Entry)]) -> Option<String> {
        let fits = |entity: &Entity| match entity.kind {
            EntityKind::Typedef => used_as != Use::Value,
            EntityKind::Function(_) => used_as == Use::Function,
            _ => used_as == Use::Value || matches!(self.kind(entity.ty), Kind::Block(_)),
        };
        let own = self.names.iter().filter(|&(_, entity)| fits(&self.out[entity])).map(|(symbol, _)| symbol);
        let own = own.chain(self.source.macro_names()).map(|symbol| self.text(symbol));
        let builtins = if used_as == Use::Function { builtins::names() } else { Vec::new() };
        let given = builtins.iter().chain(prelude.iter().map(|(name, _)| name)).map(String::as_str);
        let given = given.chain(builtins::similar_vendor_name(name).map(|similar| similar as &str));
        let keywords = crate::parse::keywords().map(|keyword| keyword as &str);
        // Any very short name is one slip away from many others.
        nearest(name, own.chain(given).chain(keywords)).filter(|_| name.len() > 2).map(String::from)
    }

    /// Where the name at `at` is declared at program scope, further down.
    fn later_declaration(&self, at: TokenId) -> Option<TokenId> {
        let declarators = self.tree.items.iter().flat_map(|&item| self.tree[item].declarators());
        declarators
            .filter_map(|declarator| self.tree[declarator].name)
            .find(|&name| name > at && self.symbol(name) == self.symbol(at))
    }
}

/// Advice for an undeclared name that is spelt like a macro.
fn runtime_define_hint(name: &str) -> Option<String> {
    (name.len() > 1 && !name.contains(char::is_lowercase)).then(|| {
        format!(
            "if the host defines it at run time, say so: `.runtime_define(\"{name}\", [...])` or \
             `.runtime_value::<T>(\"{name}\")` in build.rs, or `--runtime-define {name}=VALUE`"
        )
    })
}
