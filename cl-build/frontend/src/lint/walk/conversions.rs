//! Every value that is converted as if by assignment, with the type that it goes into.

use crate::ast::{DeclarationKind, Designator, ExprId, ExprKind, Initializer, InitializerList, StmtKind};
use crate::typed::{Callee, Typed};
use crate::types::{Kind, RecordId, Type};

type Visit<'a> = &'a mut dyn FnMut(ExprId, Type);

/// Visits what is assigned, returned, passed to one of the program's functions, or initialises something. Where braces
/// are left out inside a structure's initialiser, the rest of that list is passed over.
pub fn conversions(program: &Typed, visit: Visit) {
    let Typed { tree, semantics, .. } = *program;
    for expr in program.exprs() {
        match tree[expr].kind {
            ExprKind::Assign { op: None, target, value } => visit(value, program.ty(target)),
            ExprKind::CompoundLiteral { list, .. } => {
                initializer(program, Initializer::List(list), program.ty(expr), visit);
            }
            ExprKind::Call { callee, arguments } => {
                if let Callee::Function(function) = program.callee(callee)
                    && let Some(signature) = program.signature(function)
                {
                    tree.list(arguments).iter().zip(&signature.parameters).for_each(|(&value, &ty)| visit(value, ty));
                }
            }
            _ => {}
        }
    }
    for declaration in &tree.declarations {
        let DeclarationKind::Names { declarators, .. } = &declaration.kind else { continue };
        for declared in declarators {
            if let Some((value, entity)) = declared.initializer.zip(semantics.declared_by(declared.declarator)) {
                initializer(program, value, semantics[entity].ty, visit);
            }
        }
    }
    for (function, definition) in program.definitions() {
        let Some(signature) = program.signature(function) else { continue };
        let is_block = |&expr: &ExprId| matches!(tree[expr].kind, ExprKind::Block { .. });
        // A block's `return`s are its own.
        if definition.exprs.map(ExprId).any(|expr| is_block(&expr)) {
            continue;
        }
        let start = tree[definition.body].range.first;
        for stmt in tree.stmts[..definition.body.0 as usize].iter().rev().take_while(|stmt| stmt.range.first > start) {
            if let StmtKind::Return(Some(value)) = stmt.kind {
                visit(value, signature.result);
            }
        }
    }
}

/// Whether `value` fills an object of type `ty`, and not only its first part.
fn initializer(program: &Typed, value: Initializer, ty: Type, visit: Visit) -> bool {
    let (tree, types) = (program.tree, &program.semantics.types);
    match (value, types.kind(ty)) {
        (Initializer::List(list), Kind::Record(record)) => fields(program, &tree[list], record, visit),
        (Initializer::List(list), kind) => {
            let part = match kind {
                Kind::Array(element, _) if !is_braced_string(program, &tree[list], element) => element,
                Kind::Vector(scalar, _) => Type::scalar(scalar),
                _ => ty,
            };
            for element in tree[list].elements.iter().filter(|element| element.designators.len() <= 1) {
                initializer(program, element.value, part, visit);
            }
        }
        (Initializer::Expr(expr), Kind::Array(element, _)) if !is_string_for(program, expr, element) => {
            initializer(program, value, element, visit);
            return false;
        }
        (Initializer::Expr(expr), Kind::Record(_)) if !program.ty(expr).is(ty) => return false,
        (Initializer::Expr(expr), _) => visit(expr, ty),
    }
    true
}

fn fields(program: &Typed, list: &InitializerList, record: RecordId, visit: Visit) {
    let fields = &program.semantics.types[record].fields;
    let mut next = 0;
    for element in &list.elements {
        let index = match *element.designators {
            [] => Some(next),
            [Designator::Field(name)] => {
                let name = Some(program.source.token(name).symbol);
                (next..fields.len()).chain(0..next).find(|&index| fields[index].name == name)
            }
            _ => None,
        };
        match index.filter(|&index| index < fields.len()) {
            Some(index) if initializer(program, element.value, fields[index].ty, visit) => next = index + 1,
            _ => return,
        }
    }
}

/// Whether `expr` is a string literal that fills an array of `element`.
fn is_string_for(program: &Typed, expr: ExprId, element: Type) -> bool {
    matches!(program.tree[program.tree.without_parens(expr)].kind, ExprKind::String)
        && program.semantics.types.is_integer(element)
}

fn is_braced_string(program: &Typed, list: &InitializerList, element: Type) -> bool {
    matches!(&list.elements[..], [only] if matches!(only.value, Initializer::Expr(e) if is_string_for(program, e, element)))
}
