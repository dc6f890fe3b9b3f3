//! The syntax tree: nodes in vectors behind typed ids.
//!
//! A node is stored after its children, so one pass over [`Tree::exprs`] meets operands before their operator.
//! Nesting is [limited](crate::limits::NESTING), with one exception that a recursive walk must turn into a loop: the
//! left operand of a [`Binary`](ExprKind::Binary) may be another, to any depth, as in a sum of 100,000 terms.

mod declaration;
mod expr;
mod stmt;

pub use declaration::*;
pub use expr::*;
pub use stmt::*;

use crate::prelude;
use crate::symbol::Symbol;
use crate::token::{TokenId, TokenRange};

/// Declares id types, each of which indexes one vector of `$owner`.
macro_rules! arena_ids {
    ($owner:ty { $($id:ident => $field:ident: $node:ty,)* }) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl std::ops::Index<$id> for $owner {
            type Output = $node;

            #[inline(always)]
            fn index(&self, id: $id) -> &$node {
                &self.$field.as_slice()[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$field.as_mut_slice()[id.0 as usize]
            }
        }
    )*};
}
pub(crate) use arena_ids;

/// A program as it is written.
#[derive(Debug, Default)]
pub struct Tree {
    /// What it spells of the names that need no declaration.
    pub(crate) prelude: Vec<(Symbol, prelude::Entry)>,
    /// The declarations and function definitions at program scope, in order.
    pub items: Vec<DeclarationId>,
    pub exprs: Vec<Expr>,
    pub stmts: Vec<Stmt>,
    pub declarations: Vec<Declaration>,
    pub declarators: Vec<Declarator>,
    pub type_names: Vec<TypeName>,
    pub lists: Vec<InitializerList>,
    pub record_specifiers: Vec<RecordSpecifier>,
    pub enum_specifiers: Vec<EnumSpecifier>,
    pub selections: Vec<Selection>,
    /// The contents of every [`ExprList`].
    pub listed: Vec<ExprId>,
    /// The attributes before statements, each list with the first token of its statement. In order.
    pub statement_attributes: Vec<(TokenId, Vec<Attribute>)>,
    /// For each run of tokens after the program's end, the expression that it is, if it is one. These are checked at
    /// program scope without a word, so that the values of macros can be found.
    pub appendix: Vec<Option<ExprId>>,
    /// What the parser passed over after a syntax error. Any name in it may have been declared there.
    pub skipped: Vec<TokenRange>,
}

arena_ids!(Tree {
    ExprId => exprs: Expr,
    StmtId => stmts: Stmt,
    DeclarationId => declarations: Declaration,
    DeclaratorId => declarators: Declarator,
    TypeNameId => type_names: TypeName,
    ListId => lists: InitializerList,
    RecordSpecifierId => record_specifiers: RecordSpecifier,
    EnumSpecifierId => enum_specifiers: EnumSpecifier,
    SelectionId => selections: Selection,
});

impl Tree {
    pub fn list(&self, list: ExprList) -> &[ExprId] {
        &self.listed[list.start as usize..list.end as usize]
    }

    /// The expression inside any parentheses around `expr`.
    pub fn without_parens(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Paren(inner) = self[expr].kind {
            expr = inner;
        }
        expr
    }

    /// The token after `left`, which is the operator if `left` is the first operand of one.
    pub fn operator_after(&self, left: ExprId) -> TokenId {
        TokenId(self[left].range.last.0 + 1)
    }

    /// The operands of `a, b, c`, or `expr` alone if it is no comma expression.
    pub fn comma_operands(&self, mut expr: ExprId) -> Vec<ExprId> {
        let mut operands = Vec::new();
        while let ExprKind::Binary { op: BinaryOp::Comma, left, right } = self[expr].kind {
            operands.push(right);
            expr = left;
        }
        operands.push(expr);
        operands.reverse();
        operands
    }
}
