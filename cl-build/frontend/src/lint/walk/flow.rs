//! What can never run, and whether a statement can run to its end.
//!
//! Only constant conditions are decided. They are common in kernels, where macros and templates leave branches such as
//! `if (CHANNELS > 3)`, and what such a branch holds need not make sense.

use std::collections::HashMap;

use crate::ast::{BinaryOp, Declaration, DeclarationKind, ExprId, ExprKind, Label, StmtId, StmtKind, TypeOrExpr};
use crate::check::Value;
use crate::token::{TokenId, TokenRange};
use crate::typed::{Callee, Typed};
use crate::types::Kind;

/// The code that never runs, worked out for one item of the program when it is first asked about.
pub struct DeadCode<'a> {
    program: &'a Typed<'a>,
    /// By an item's first token: ranges that are in order and do not overlap.
    items: HashMap<TokenId, Vec<TokenRange>>,
}

impl<'a> DeadCode<'a> {
    pub fn new(program: &'a Typed<'a>) -> Self {
        Self { program, items: HashMap::new() }
    }

    pub fn holds(&mut self, expr: ExprId) -> bool {
        let (program, tree) = (self.program, self.program.tree);
        let token = tree[expr].range.first;
        let Some(item) = program.item_at(token) else { return true };
        let dead = self.items.entry(item.range.first).or_insert_with(|| dead_ranges(program, item));
        dead[..dead.partition_point(|range| range.first <= token)].last().is_some_and(|range| token <= range.last)
    }
}

fn dead_ranges(program: &Typed, item: &Declaration) -> Vec<TokenRange> {
    let mut flow = Flow::new(program);
    match item.kind {
        DeclarationKind::Function { body, .. } => _ = flow.statement(body, true),
        DeclarationKind::StaticAssert { .. } => return vec![item.range],
        DeclarationKind::Names { .. } => {}
    }
    program.exprs_within(item.range).for_each(|expr| flow.operands(expr));
    flow.dead.sort_by_cached_key(|range| range.first.0);
    flow.dead.dedup_by(|later, earlier| {
        let overlaps = later.first <= earlier.last;
        if overlaps {
            earlier.last = earlier.last.max(later.last);
        }
        overlaps
    });
    flow.dead
}

/// Whether control can reach the end of `body`, as far as the text shows.
pub fn can_complete(program: &Typed, body: StmtId) -> bool {
    Flow::new(program).statement(body, true)
}

struct Flow<'a> {
    program: &'a Typed<'a>,
    dead: Vec<TokenRange>,
    /// Whether a live `break` leaves the innermost loop or `switch`.
    breaks: bool,
    continues: bool,
    switch: Switch,
}

#[derive(Clone, Copy, Default)]
struct Switch {
    is_live: bool,
    subject: Option<i64>,
    /// How many values it has a label for.
    cases: usize,
    /// Whether some label is sure to be taken.
    is_total: bool,
}

impl<'a> Flow<'a> {
    fn new(program: &'a Typed<'a>) -> Self {
        Self { program, dead: Vec::new(), breaks: false, continues: false, switch: Switch::default() }
    }

    fn truth(&self, condition: ExprId) -> Option<bool> {
        let tree = self.program.tree;
        let mut condition = tree.without_parens(condition);
        // One operand decides `a && b && c` or `a || b || c`.
        if let ExprKind::Binary { op: chain @ (BinaryOp::And | BinaryOp::Or), .. } = tree[condition].kind {
            let (whole, decisive) = (condition, Some(chain == BinaryOp::Or));
            while let ExprKind::Binary { op, left, right } = tree[condition].kind
                && op == chain
            {
                if self.truth(right) == decisive {
                    return decisive;
                }
                condition = left;
            }
            return if self.constant(condition) == decisive { decisive } else { self.constant(whole) };
        }
        self.constant(condition)
    }

    fn constant(&self, expr: ExprId) -> Option<bool> {
        self.program.semantics.expr(expr).value.truth()
    }

    /// Notes the operands of `expr` that are never evaluated.
    fn operands(&mut self, expr: ExprId) {
        let tree = self.program.tree;
        let skipped = match tree[expr].kind {
            ExprKind::Measure { of: TypeOrExpr::Expr(operand), .. } => Some(operand),
            ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } => {
                // Of a chain, only the operand just before is looked at, which keeps this linear.
                let guard = match tree[left].kind {
                    ExprKind::Binary { op: earlier, right, .. } if earlier == op => right,
                    _ => left,
                };
                [left, guard].iter().any(|&test| self.constant(test) == Some(op == BinaryOp::Or)).then_some(right)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.truth(condition).and_then(|truth| if truth { Some(otherwise) } else { then })
            }
            _ => None,
        };
        self.dead.extend(skipped.map(|operand| tree[operand].range));
    }

    fn condition(&mut self, condition: ExprId, is_live: bool) -> Option<bool> {
        if !is_live {
            self.dead.push(self.program.tree[condition].range);
        }
        self.truth(condition)
    }

    /// Whether the end of a statement is live, given whether its start is.
    fn statement(&mut self, id: StmtId, mut is_live: bool) -> bool {
        let stmt = &self.program.tree[id];
        match stmt.kind {
            StmtKind::Compound(ref items) => items.iter().fold(is_live, |is_live, &item| self.statement(item, is_live)),
            StmtKind::If { ref arms, otherwise } => {
                let mut completes = false;
                for &(condition, then) in arms {
                    let truth = self.condition(condition, is_live);
                    completes |= self.statement(then, is_live && truth != Some(false));
                    is_live &= truth != Some(true);
                }
                completes | otherwise.map_or(is_live, |otherwise| self.statement(otherwise, is_live))
            }
            StmtKind::While { condition, body } => self.repeat(Some(condition), body, is_live, true),
            StmtKind::DoWhile { body, condition } => self.repeat(Some(condition), body, is_live, false),
            StmtKind::For { start, condition, body, .. } => {
                let is_live = self.statement(start, is_live);
                self.repeat(condition, body, is_live, true)
            }
            StmtKind::Switch { subject, body } => self.switch(subject, body, is_live),
            StmtKind::Labeled { ref labels, stmt } => {
                let is_target = labels.iter().fold(false, |is_target, &label| self.label(label) | is_target);
                self.statement(stmt, is_live || is_target)
            }
            _ if !is_live => {
                self.dead.push(stmt.range);
                false
            }
            StmtKind::Break => {
                self.breaks = true;
                false
            }
            StmtKind::Continue => {
                self.continues = true;
                false
            }
            StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::ComputedGoto(_) => false,
            StmtKind::Expr(expr) => !self.ends_program(expr),
            _ => true,
        }
    }

    fn repeat(&mut self, condition: Option<ExprId>, body: StmtId, is_live: bool, tests_first: bool) -> bool {
        let outer = (std::mem::take(&mut self.breaks), std::mem::take(&mut self.continues));
        let truth = condition.map_or(Some(true), |condition| self.condition(condition, is_live));
        let comes_round = self.statement(body, is_live && !(tests_first && truth == Some(false))) || self.continues;
        let completes = self.breaks || (truth != Some(true) && (comes_round || (tests_first && is_live)));
        (self.breaks, self.continues) = outer;
        completes
    }

    fn switch(&mut self, subject: ExprId, body: StmtId, is_live: bool) -> bool {
        self.condition(subject, is_live);
        let inner = Switch { is_live, subject: self.integer(subject), ..Switch::default() };
        let outer = (std::mem::take(&mut self.breaks), std::mem::replace(&mut self.switch, inner));
        let completes = self.statement(body, false) || self.breaks;
        let is_total = self.switch.is_total || self.values_of(subject).is_some_and(|count| self.switch.cases >= count);
        (self.breaks, self.switch) = outer;
        completes || (is_live && !is_total)
    }

    /// How many values the subject of a `switch` is meant to take, if they are few: those of an enumeration, `x & 3`
    /// or `x % 4`.
    fn values_of(&self, subject: ExprId) -> Option<usize> {
        let Typed { tree, semantics, .. } = *self.program;
        match (self.program.kind(subject), tree[tree.without_parens(subject)].kind) {
            (Kind::Enum(id), _) => Some(tree[semantics.types[id].definition?].enumerators.as_ref()?.len()),
            (_, ExprKind::Binary { op: BinaryOp::BitAnd, right, .. }) => {
                1_usize.checked_shl(self.integer(right)?.count_ones())
            }
            (_, ExprKind::Binary { op: BinaryOp::Rem, right, .. }) => self.integer(right)?.try_into().ok(),
            _ => None,
        }
    }

    /// Whether control can come to a label from elsewhere.
    fn label(&mut self, label: Label) -> bool {
        let (is_taken, is_sure) = match (label, self.switch.subject) {
            (Label::Named(_), _) => return true,
            (Label::Default(_), subject) => (subject.is_none() || !self.switch.is_total, true),
            (Label::Case { first, last: None, .. }, Some(subject)) => {
                let fits = self.integer(first).is_none_or(|case| case == subject);
                (fits, fits)
            }
            (Label::Case { .. }, _) => (true, false),
        };
        self.switch.cases += 1;
        self.switch.is_total |= is_sure;
        self.switch.is_live && is_taken
    }

    fn integer(&self, expr: ExprId) -> Option<i64> {
        if let Value::Int(value) = self.program.semantics.expr(expr).value { Some(value) } else { None }
    }

    fn ends_program(&self, expr: ExprId) -> bool {
        let Typed { tree, source, .. } = *self.program;
        let ExprKind::Call { callee, .. } = tree[tree.without_parens(expr)].kind else { return false };
        match self.program.callee(callee) {
            Callee::Builtin(name) => matches!(source.symbols.text(name), "__builtin_unreachable" | "__builtin_trap"),
            Callee::Function(function) => {
                let entity = &self.program.semantics[self.program.semantics[function].entity];
                let head = entity.declaration.map(|declaration| tree[declaration].range.first).zip(entity.at);
                head.is_some_and(|(first, name)| {
                    self.program.says(first, name, &["noreturn", "__noreturn__", "_Noreturn"])
                })
            }
            Callee::Other => false,
        }
    }
}
