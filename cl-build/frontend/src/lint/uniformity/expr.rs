//! What the value of each expression depends on.

use super::graph::{Dependence, Exactly, Node, Why};
use super::variables::{Place, Variables};
use super::{Role, Site, Walk};
use crate::ast::{BinaryOp, ExprId, ExprKind, Initializer, UnaryOp};
use crate::check::{EntityKind, FunctionId, Value};
use crate::lang::AddressSpace;
use crate::typed::Callee;
use crate::types::Kind;

/// A global id over a constant below this is no way to number groups, which are never that small by design.
const SMALLEST_GROUP: i64 = 16;

/// An object that an expression names.
struct Object {
    /// `None` for memory that is not followed.
    place: Option<Place>,
    /// What decides which object it is.
    address: Node,
    /// Whether it is only an element or a lane of `place`.
    is_part: bool,
    /// The pointer that leads to it, if that is a variable.
    pointer: Option<ExprId>,
}

impl Walk<'_> {
    pub(super) fn expr(&mut self, expr: ExprId) -> Node {
        let tree = self.program.tree;
        match tree[expr].kind {
            ExprKind::Paren(inner) | ExprKind::Cast { operand: inner, .. } => self.expr(inner),
            ExprKind::Name(_)
            | ExprKind::Index { .. }
            | ExprKind::Member { .. }
            | ExprKind::Unary { op: UnaryOp::Deref, .. } => {
                let object = self.object(expr);
                // An array stands for its address.
                if let Kind::Array(..) = self.program.kind(expr) { object.address } else { self.load(&object, expr) }
            }
            ExprKind::Unary { op: UnaryOp::AddressOf, operand } => self.object(operand).address,
            ExprKind::Unary { op: UnaryOp::Plus | UnaryOp::Minus | UnaryOp::Not | UnaryOp::Complement, operand } => {
                let value = self.expr(operand);
                self.graph.join(value, Node::UNIFORM)
            }
            ExprKind::Unary { operand, .. } => self.assign(operand, Node::UNIFORM, true),
            ExprKind::Assign { op, target, value } => {
                let value = self.expr(value);
                self.assign(target, value, op.is_some())
            }
            ExprKind::Binary { .. } => self.binary_chain(expr),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            ExprKind::Call { callee, arguments } => self.call(expr, callee, tree.list(arguments)),
            ExprKind::CompoundLiteral { list, .. } => self.initializer(Initializer::List(list)),
            ExprKind::Statements(body) => {
                self.statement(body);
                Node::UNIFORM
            }
            _ => Node::UNIFORM,
        }
    }

    pub(super) fn initializer(&mut self, initializer: Initializer) -> Node {
        match initializer {
            Initializer::Expr(expr) => self.expr(expr),
            Initializer::List(list) => self.program.tree[list].elements.iter().fold(Node::UNIFORM, |all, element| {
                let value = self.initializer(element.value);
                self.graph.join(all, value)
            }),
        }
    }

    fn object(&mut self, expr: ExprId) -> Object {
        let program = self.program;
        let memory = |address, pointer| Object { place: None, address, is_part: false, pointer };
        match program.tree[expr].kind {
            ExprKind::Paren(inner) => self.object(inner),
            ExprKind::Name(_) => {
                let info = program.semantics.expr(expr);
                let variable = info.entity.filter(|&entity| {
                    matches!(
                        program.semantics[entity].kind,
                        EntityKind::Automatic { .. } | EntityKind::Parameter { .. }
                    ) && matches!(info.ty.space, None | Some(AddressSpace::Private))
                });
                Object { place: variable.map(Variables::whole), ..memory(Node::UNIFORM, None) }
            }
            ExprKind::Index { base, index } => {
                let whole = match program.kind(base) {
                    Kind::Array(..) | Kind::Vector(..) => self.object(base),
                    _ => memory(self.expr(base), Some(base)),
                };
                let index = self.expr(index);
                Object { address: self.graph.join(whole.address, index), is_part: true, ..whole }
            }
            ExprKind::Member { base, arrow: false } => {
                let whole = self.object(base);
                let Kind::Record(_) = program.kind(base) else { return Object { is_part: true, ..whole } };
                let name = program.source.token(program.tree[expr].range.last).symbol;
                Object { place: whole.place.map(|place| self.variables.field(place, name)), pointer: None, ..whole }
            }
            ExprKind::Member { base, .. } => memory(self.expr(base), None),
            ExprKind::Unary { op: UnaryOp::Deref, operand } => memory(self.expr(operand), Some(operand)),
            // The fields of a structure that a call returns may differ in what they depend on.
            _ => match (self.expr(expr), program.kind(expr)) {
                (_, Kind::Record(_)) => memory(Node::UNIFORM, None),
                (value, _) => memory(value, None),
            },
        }
    }

    fn load(&mut self, object: &Object, expr: ExprId) -> Node {
        let Some(place) = object.place else { return self.graph.join(object.address, Node::UNIFORM) };
        let value = self.variables.read(place, &mut self.graph);
        match self.program.tree[expr].kind {
            ExprKind::Name(_) => value,
            _ => self.graph.join(value, object.address),
        }
    }

    /// Writes `value` to `target`, or with `updates` combines it with what is there.
    fn assign(&mut self, target: ExprId, mut value: Node, updates: bool) -> Node {
        let object = self.object(target);
        if updates || (object.is_part && object.place.is_some()) {
            let before = self.load(&object, target);
            value = self.graph.join(before, value);
        }
        if let Some(place) = object.place {
            self.store(place, value);
        } else if let Some(pointer) = object.pointer.and_then(|pointer| self.program.semantics.expr(pointer).entity)
            && let Some(&(_, output)) = self.outputs.iter().take(64).find(|(parameter, _)| *parameter == Some(pointer))
        {
            let control = self.control();
            self.graph.flow(value, output);
            self.graph.flow(control, output);
        }
        value
    }

    /// Where only some work-items write a variable, it differs between them afterwards.
    pub(super) fn store(&mut self, place: Place, value: Node) {
        let (control, written) = (self.control(), self.graph.copy(value));
        self.graph.flow(control, written);
        self.variables.write(place, written, &mut self.graph);
    }

    fn binary_chain(&mut self, expr: ExprId) -> Node {
        let (tree, mut operations, mut first) = (self.program.tree, Vec::new(), expr);
        while let ExprKind::Binary { op, left, right } = tree[first].kind {
            operations.push((op, left, right));
            first = left;
        }
        let mut value = self.expr(first);
        while let Some((op, left, right)) = operations.pop() {
            value = match op {
                BinaryOp::And | BinaryOp::Or => self.logical(op == BinaryOp::Or, value, left, right),
                _ => {
                    let operand = self.expr(right);
                    self.arithmetic(op, value, operand, right)
                }
            };
        }
        value
    }

    /// `left || right` if `decisive` is true, and otherwise `left && right`.
    fn logical(&mut self, decisive: bool, value: Node, left: ExprId, right: ExprId) -> Node {
        let decides = |operand| self.program.semantics.expr(operand).value.truth() == Some(decisive);
        if decides(left) || decides(right) {
            return Node::UNIFORM;
        }
        let (outer, mark) = (self.branch, self.variables.mark());
        self.branch_on(value, left);
        let operand = self.expr(right);
        self.branch = outer;
        let written = self.variables.undo(mark);
        self.variables.merge(vec![written, Default::default()], &mut self.graph);
        self.graph.join(value, operand)
    }

    /// Knows the ways in which programs work out a group's number or its first id.
    fn arithmetic(&mut self, op: BinaryOp, left: Node, right: Node, divisor: ExprId) -> Node {
        let is_group_size = |least| !matches!(self.program.semantics.expr(divisor).value, Value::Int(n) if n < least);
        match (self.graph.exactly(left), op, self.graph.exactly(right)) {
            (Exactly::GlobalId(axis), BinaryOp::Sub, Exactly::LocalId(other)) if axis == other => Node::UNIFORM,
            (Exactly::GlobalId(_), BinaryOp::Div, Exactly::Unknown) if is_group_size(SMALLEST_GROUP) => right,
            (Exactly::GlobalId(_), BinaryOp::Shr, Exactly::Unknown) if is_group_size(SMALLEST_GROUP.ilog2().into()) => {
                right
            }
            (Exactly::GlobalId(_), BinaryOp::BitAnd, Exactly::Unknown) if self.clears_low_bits(divisor) => right,
            (Exactly::LocalId(axis), BinaryOp::Add, _) | (_, BinaryOp::Add, Exactly::LocalId(axis))
                if left == Node::UNIFORM || right == Node::UNIFORM =>
            {
                let sum = self.graph.join(left, right);
                let id = self.graph.copy(sum);
                self.graph.set_exactly(id, Exactly::GlobalId(axis));
                id
            }
            _ => self.graph.join(left, right),
        }
    }

    /// Whether `mask` rounds an id down to a multiple of what may be a group's size.
    fn clears_low_bits(&self, mask: ExprId) -> bool {
        let tree = self.program.tree;
        match self.program.semantics.expr(mask).value {
            Value::Int(bits) => bits % SMALLEST_GROUP == 0 && bits.count_ones() > 16,
            _ => matches!(tree[tree.without_parens(mask)].kind, ExprKind::Unary { op: UnaryOp::Complement, .. }),
        }
    }

    fn conditional(&mut self, condition: ExprId, then: Option<ExprId>, otherwise: ExprId) -> Node {
        if let Some(truth) = self.program.semantics.expr(condition).value.truth() {
            return self.expr(if truth { then.unwrap_or(condition) } else { otherwise });
        }
        let (outer, mut arms) = (self.branch, Vec::new());
        let mut value = self.enter_branch(condition);
        for arm in [then, Some(otherwise)] {
            let mark = self.variables.mark();
            let chosen = arm.map_or(Node::UNIFORM, |arm| self.expr(arm));
            value = self.graph.join(value, chosen);
            arms.push(self.variables.undo(mark));
        }
        self.branch = outer;
        self.variables.merge(arms, &mut self.graph);
        value
    }

    fn call(&mut self, call: ExprId, callee: ExprId, arguments: &[ExprId]) -> Node {
        let values: Vec<Node> = arguments.iter().map(|&argument| self.expr(argument)).collect();
        let role = match self.program.callee(callee) {
            Callee::Function(function) => return self.call_function(call, function, arguments, &values),
            Callee::Builtin(name) if !self.program.ty(call).is_unknown() => {
                Role::of(self.program.source.symbols.text(name))
            }
            _ => return Node::UNIFORM,
        };
        if let Role::Collective { .. } = role {
            let reached = self.control();
            self.sites.push(Site { call, barrier: call, reached });
        }
        let axis = arguments.first().and_then(|&axis| match self.program.semantics.expr(axis).value {
            Value::Int(axis @ 0..3) => Some(axis as usize),
            _ => None,
        });
        let (ids, exactly) = match (role, axis) {
            (Role::Plain, _) => {
                return values.into_iter().fold(Node::UNIFORM, |all, value| self.graph.join(all, value));
            }
            (Role::Collective { is_scan: false }, _) => return Node::UNIFORM,
            (Role::GlobalId, Some(axis)) => (Dependence::id(axis), Exactly::GlobalId(axis)),
            (Role::LocalId, Some(axis)) => (Dependence::id(axis), Exactly::LocalId(axis)),
            _ => (Dependence::IDS, Exactly::Unknown),
        };
        let id = self.graph.source(ids, Why { source: Some(call), ..Why::default() });
        self.graph.set_exactly(id, exactly);
        id
    }

    fn call_function(&mut self, call: ExprId, function: FunctionId, arguments: &[ExprId], values: &[Node]) -> Node {
        let (tree, summary) = (self.program.tree, &self.summaries[function.0 as usize]);
        for &(barrier, parameters, why) in &summary.barriers {
            let (control, inside) = (self.control(), self.instance((parameters, why), values));
            let reached = self.graph.join(control, inside);
            self.sites.push(Site { call, barrier, reached });
        }
        for (&argument, &output) in arguments.iter().zip(&summary.outputs) {
            if let ExprKind::Unary { op: UnaryOp::AddressOf, operand } = tree[argument].kind
                && let ExprKind::Name(_) = tree[operand].kind
            {
                let value = self.instance(output, values);
                self.assign(operand, value, true);
            }
        }
        self.instance(summary.result, values)
    }

    /// A node for a part of a function's summary, given the values of its arguments.
    fn instance(&mut self, (dependence, why): (Dependence, Why), values: &[Node]) -> Node {
        let mut node = Node::UNIFORM;
        for (index, &value) in values.iter().enumerate() {
            if dependence.meets(Dependence::parameter(index)) {
                node = self.graph.join(node, value);
            }
        }
        node = self.graph.through(node, Why { source: None, ..why });
        if dependence.meets(Dependence::IDS) {
            let id = self.graph.source(dependence.only(Dependence::IDS), why);
            node = self.graph.join(node, id);
        }
        node
    }
}
