//! Which work-items reach each statement.

use std::collections::BTreeMap;

use super::Walk;
use super::graph::{Node, Why};
use super::variables::{Place, Variables};
use crate::ast::{DeclarationKind, ExprId, Label, StmtId, StmtKind};
use crate::token::TokenId;
use crate::types::Kind;

/// Whether a work-item has left by each kind of jump, and has not yet joined the others again.
#[derive(Clone, Copy, Default)]
pub(super) struct Escapes {
    returned: Node,
    jumped: Node,
    broken: Node,
    continued: Node,
    /// All of them together.
    any: Node,
}

/// The arms of a branch that have been walked.
#[derive(Default)]
struct Arms {
    /// What each that can complete has written.
    writes: Vec<BTreeMap<Place, Node>>,
    escapes: Vec<Escapes>,
}

impl Walk<'_> {
    /// Whether a work-item is here.
    pub(super) fn control(&mut self) -> Node {
        self.graph.join(self.branch, self.escapes.any)
    }

    fn set_escapes(&mut self, escapes: Escapes) {
        let parts = [escapes.returned, escapes.jumped, escapes.broken, escapes.continued];
        let any = parts.into_iter().fold(Node::UNIFORM, |any, part| self.graph.join(any, part));
        self.escapes = Escapes { any, ..escapes };
    }

    /// Notes that the work-items which are here leave by the jump at `keyword`.
    fn escape(&mut self, keyword: TokenId, kind: fn(&mut Escapes) -> &mut Node) {
        let (mut escapes, control) = (self.escapes, self.control());
        let leaving = self.graph.through(control, Why { jump: Some(keyword), ..Why::default() });
        *kind(&mut escapes) = self.graph.join(*kind(&mut escapes), leaving);
        self.set_escapes(escapes);
    }

    /// Whether the statement may complete. When in doubt, it may.
    pub(super) fn statement(&mut self, id: StmtId) -> bool {
        let tree = self.program.tree;
        let keyword = tree[id].range.first;
        match tree[id].kind {
            _ if self.graph.is_full() => {}
            StmtKind::Expr(expr) => _ = self.expr(expr),
            StmtKind::Declaration(declaration) => self.declaration(&tree[declaration].kind),
            StmtKind::Compound(ref items) => return items.iter().fold(true, |_, &item| self.statement(item)),
            StmtKind::If { ref arms, otherwise } => self.if_chain(arms, otherwise),
            StmtKind::While { condition, body } => self.repeat(Some(condition), None, body, true),
            StmtKind::DoWhile { body, condition } => self.repeat(Some(condition), None, body, false),
            StmtKind::For { start, condition, step, body } => {
                self.statement(start);
                self.repeat(condition, step, body, true);
            }
            StmtKind::Switch { subject, body } => self.switch(subject, body),
            StmtKind::Labeled { ref labels, stmt } => {
                labels.iter().for_each(|&label| self.label(label));
                return self.statement(stmt);
            }
            StmtKind::Goto(label) => {
                let name = self.program.source.token(label).symbol;
                if !self.labels.0.contains(&name) {
                    self.labels.1.insert(name);
                    self.escape(keyword, |escapes| &mut escapes.jumped);
                }
            }
            StmtKind::Break => self.escape(keyword, |escapes| &mut escapes.broken),
            StmtKind::Continue => self.escape(keyword, |escapes| &mut escapes.continued),
            StmtKind::Return(value) => {
                let (value, control) = (value.map_or(Node::UNIFORM, |value| self.expr(value)), self.control());
                self.graph.flow(value, self.result);
                self.graph.flow(control, self.result);
                self.escape(keyword, |escapes| &mut escapes.returned);
                return false;
            }
            _ => {}
        }
        true
    }

    fn declaration(&mut self, declaration: &DeclarationKind) {
        let DeclarationKind::Names { declarators, .. } = declaration else { return };
        for declared in declarators {
            if let Some(initializer) = declared.initializer
                && let Some(variable) = self.program.semantics.declared_by(declared.declarator)
            {
                let value = self.initializer(initializer);
                self.store(Variables::whole(variable), value);
            }
        }
    }

    fn label(&mut self, label: Label) {
        match (label, self.switch) {
            (Label::Named(name), _) => {
                let name = self.program.source.token(name).symbol;
                self.labels.0.insert(name);
                if self.labels.1.remove(&name) && self.labels.1.is_empty() {
                    self.set_escapes(Escapes { jumped: Node::UNIFORM, ..self.escapes });
                }
            }
            (_, Some(start)) => _ = self.variables.undo(start),
            _ => {}
        }
    }

    /// Evaluates a condition, on which all that follows depends until `branch` is put back.
    pub(super) fn enter_branch(&mut self, condition: ExprId) -> Node {
        let value = self.expr(condition);
        // Work-items point to different elements of a buffer, but all or none of them have one.
        if !matches!(self.program.kind(condition), Kind::Pointer(_)) {
            self.branch_on(value, condition);
        }
        value
    }

    pub(super) fn branch_on(&mut self, value: Node, condition: ExprId) {
        let decision = self.graph.through(value, Why { condition: Some(condition), ..Why::default() });
        self.branch = self.graph.join(self.branch, decision);
    }

    fn if_chain(&mut self, chain: &[(ExprId, StmtId)], mut otherwise: Option<StmtId>) {
        let (outer, mut arms) = (self.branch, Arms::default());
        for &(condition, then) in chain {
            match self.program.semantics.expr(condition).value.truth() {
                Some(false) => {}
                Some(true) => {
                    otherwise = Some(then);
                    break;
                }
                None => {
                    self.enter_branch(condition);
                    self.arm(Some(then), &mut arms);
                }
            }
        }
        self.arm(otherwise, &mut arms);
        self.branch = outer;
        self.variables.merge(arms.writes, &mut self.graph);
        let mut all = Escapes::default();
        for arm in arms.escapes {
            all.returned = self.graph.join(all.returned, arm.returned);
            all.jumped = self.graph.join(all.jumped, arm.jumped);
            all.broken = self.graph.join(all.broken, arm.broken);
            all.continued = self.graph.join(all.continued, arm.continued);
        }
        self.set_escapes(all);
    }

    /// Walks an arm, and goes back to the state before it.
    fn arm(&mut self, body: Option<StmtId>, arms: &mut Arms) {
        let (mark, before) = (self.variables.mark(), self.escapes);
        let completes = body.is_none_or(|body| self.statement(body));
        let writes = self.variables.undo(mark);
        arms.writes.extend(completes.then_some(writes));
        arms.escapes.push(std::mem::replace(&mut self.escapes, before));
    }

    fn repeat(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId, tests_first: bool) {
        let (branch, outer) = (self.branch, self.escapes);
        let never_repeats =
            condition.is_some_and(|test| self.program.semantics.expr(test).value.truth() == Some(false));
        if never_repeats && tests_first {
            return;
        }
        if !never_repeats {
            self.variables.enter_loop(&mut self.graph);
        }
        // Whether a work-item takes part in a turn.
        let turn = self.graph.copy(branch);
        self.branch = turn;
        if let Some(condition) = condition.filter(|_| tests_first) {
            self.enter_branch(condition);
        }
        self.statement(body);
        self.set_escapes(Escapes { continued: outer.continued, ..self.escapes });
        if let Some(step) = step {
            self.expr(step);
        }
        if let Some(condition) = condition.filter(|_| !tests_first) {
            self.enter_branch(condition);
        }
        if !never_repeats {
            let control = self.control();
            self.graph.flow(control, turn);
            self.variables.leave_loop(&mut self.graph);
        }
        self.branch = branch;
        self.set_escapes(Escapes { broken: outer.broken, ..self.escapes });
    }

    /// To its variables a `switch` is a loop: any case may begin with what another has written.
    fn switch(&mut self, subject: ExprId, body: StmtId) {
        let (branch, outer) = (self.branch, self.escapes);
        self.enter_branch(subject);
        self.variables.enter_loop(&mut self.graph);
        let enclosing = self.switch.replace(self.variables.mark());
        self.statement(body);
        self.variables.leave_loop(&mut self.graph);
        (self.branch, self.switch) = (branch, enclosing);
        self.set_escapes(Escapes { broken: outer.broken, ..self.escapes });
    }
}
