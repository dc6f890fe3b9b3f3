//! What depends on what, in one function. Loops make cycles, so dependences are spread only when the graph is whole.

use std::collections::VecDeque;

use crate::ast::ExprId;
use crate::token::TokenId;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);

impl Node {
    /// Depends on nothing.
    pub const UNIFORM: Self = Self(0);
}

/// A set of the three dimensions' ids and of a function's parameters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Dependence(u64);

impl Dependence {
    pub const NONE: Self = Self(0);
    pub const IDS: Self = Self(0b111);

    pub fn id(dimension: usize) -> Self {
        Self(1 << dimension)
    }

    /// Empty for a parameter that there is no room for.
    pub fn parameter(index: usize) -> Self {
        Self(if index < 61 { 0b1000 << index } else { 0 })
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// How a dependence came about.
#[derive(Clone, Copy, Default)]
pub struct Why {
    /// The call that gives an id. After [`Graph::spread`], a node has one exactly if it depends on an id.
    pub source: Option<ExprId>,
    /// The last condition on the way.
    pub condition: Option<ExprId>,
    /// A jump under that condition.
    pub jump: Option<TokenId>,
}

/// A value that is known exactly, because it combines with another into one that is the same for the whole group.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Exactly {
    #[default]
    Unknown,
    GlobalId(usize),
    LocalId(usize),
}

#[derive(Clone, Copy, Default)]
struct Facts {
    dependence: Dependence,
    why: Why,
    /// What this node adds to the explanation of what passes through it.
    step: Why,
    exactly: Exactly,
    /// One more than the index of the last edge from it, or zero.
    last_edge: u32,
}

pub struct Graph {
    nodes: Vec<Facts>,
    /// Where each leads, and the `last_edge` of its node before it was added.
    edges: Vec<(Node, u32)>,
    /// How many nodes and edges it is meant to hold.
    room: usize,
}

impl Graph {
    pub fn new(room: usize) -> Self {
        Self { nodes: vec![Facts::default()], edges: Vec::new(), room }
    }

    /// Once it is, the walk gives up, and what it adds no longer matters.
    pub fn is_full(&self) -> bool {
        self.nodes.len() + self.edges.len() > self.room
    }

    /// A node that is greater than all before it.
    pub fn node(&mut self) -> Node {
        self.add(Facts::default())
    }

    fn add(&mut self, facts: Facts) -> Node {
        self.nodes.push(facts);
        Node(self.nodes.len() as u32 - 1)
    }

    pub fn source(&mut self, dependence: Dependence, why: Why) -> Node {
        self.add(Facts { dependence, why, ..Facts::default() })
    }

    /// Makes `to` depend on `from`.
    pub fn flow(&mut self, from: Node, to: Node) {
        if from.0 != 0 {
            let last_edge = &mut self.nodes[from.0 as usize].last_edge;
            self.edges.push((to, *last_edge));
            *last_edge = self.edges.len() as u32;
        }
    }

    /// A node that depends on both, and is not known exactly.
    pub fn join(&mut self, one: Node, other: Node) -> Node {
        let single = if one.0 == 0 || one.0 == other.0 { Some(other) } else { (other.0 == 0).then_some(one) };
        if let Some(single) = single
            && let Exactly::Unknown = self.exactly(single)
        {
            return single;
        }
        let both = self.node();
        self.flow(one, both);
        self.flow(other, both);
        both
    }

    /// A new node with the value of `from`.
    pub fn copy(&mut self, from: Node) -> Node {
        let copy = self.add(Facts { exactly: self.exactly(from), ..Facts::default() });
        self.flow(from, copy);
        copy
    }

    /// `from`, with a step of the explanation.
    pub fn through(&mut self, from: Node, step: Why) -> Node {
        if from == Node::UNIFORM {
            return from;
        }
        let node = self.add(Facts { step, ..Facts::default() });
        self.flow(from, node);
        node
    }

    pub fn exactly(&self, node: Node) -> Exactly {
        self.nodes.as_slice()[node.0 as usize].exactly
    }

    pub fn set_exactly(&mut self, node: Node, exactly: Exactly) {
        self.nodes[node.0 as usize].exactly = exactly;
    }

    /// Carries the parameters, and those ids that are `varying`, along the edges. A node is visited once for each
    /// member that its set gains, at most, and is explained by the shortest way to it.
    pub fn spread(&mut self, varying: Dependence) {
        let mut pending = VecDeque::new();
        for (index, facts) in self.nodes.iter_mut().enumerate().filter(|(_, facts)| facts.dependence.0 != 0) {
            facts.dependence.0 &= varying.0 | !Dependence::IDS.0;
            facts.why.source = facts.why.source.filter(|_| facts.dependence.meets(varying));
            pending.push_back(index);
        }
        while let Some(index) = pending.pop_front() {
            let Facts { dependence, why, last_edge: mut edge, .. } = self.nodes[index];
            while edge != 0 {
                let to;
                (to, edge) = self.edges[edge as usize - 1];
                let facts = &mut self.nodes[to.0 as usize];
                if dependence.0 & !facts.dependence.0 == 0 {
                    continue;
                }
                if facts.dependence.0 == 0 || (facts.why.source.is_none() && why.source.is_some()) {
                    facts.why = match facts.step {
                        Why { condition: Some(_), .. } => Why { source: why.source, ..facts.step },
                        Why { jump, .. } => Why { jump: why.jump.or(jump), ..why },
                    };
                }
                facts.dependence.0 |= dependence.0;
                pending.push_back(to.0 as usize);
            }
        }
    }

    pub fn dependence(&self, node: Node) -> (Dependence, Why) {
        let facts = &self.nodes[node.0 as usize];
        (facts.dependence, facts.why)
    }
}
