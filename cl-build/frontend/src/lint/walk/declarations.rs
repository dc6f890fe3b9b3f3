//! Every place where a type is written.

use crate::ast::{Declaration, DeclarationKind, DeclaratorId, Derivation, Specifiers};
use crate::typed::Typed;

/// Visits each declarator with its specifiers: of variables, functions, typedefs, members, parameters and type names.
pub fn declarations<'a>(program: &Typed<'a>, visit: &mut dyn FnMut(&'a Specifiers, DeclaratorId)) {
    let tree = program.tree;
    of_all(&tree.declarations, visit);
    for record in &tree.record_specifiers {
        of_all(record.members.as_deref().unwrap_or_default(), visit);
    }
    for name in tree.type_names.iter().filter(|name| program.holds(name.range)) {
        visit(&name.specifiers, name.declarator);
    }
    let mut declarators = tree.declarators.as_slice();
    while let [declarator, rest @ ..] = declarators {
        declarators = rest;
        let mut derivations = declarator.derivations.as_slice();
        while let [derivation, rest @ ..] = derivations {
            derivations = rest;
            if let Derivation::Function { parameters, .. } = derivation {
                parameters.iter().for_each(|parameter| visit(&parameter.specifiers, parameter.declarator));
            }
        }
    }
}

fn of_all<'a>(mut declarations: &'a [Declaration], visit: &mut dyn FnMut(&'a Specifiers, DeclaratorId)) {
    while let [declaration, rest @ ..] = declarations {
        declarations = rest;
        match &declaration.kind {
            DeclarationKind::Names { specifiers, declarators } => {
                let mut declarators = declarators.as_slice();
                while let [declared, rest @ ..] = declarators {
                    declarators = rest;
                    visit(specifiers, declared.declarator);
                }
            }
            DeclarationKind::Function { specifiers, declarator, .. } => visit(specifiers, *declarator),
            DeclarationKind::StaticAssert { .. } => {}
        }
    }
}
