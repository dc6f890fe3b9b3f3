//! The node that each private variable holds at the current point of the walk.
//!
//! Writes are logged, so that the arms of a branch can be walked from the same state and merged afterwards. A loop
//! makes a node for a variable when it first meets it, into which flow its value before the loop and all that the
//! loop writes to it: no body is walked twice.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::{Graph, Node};
use crate::check::EntityId;
use crate::symbol::Symbol;

/// A variable, or a field of one. All elements of an array are one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(u32);

pub struct Variables {
    /// By place. The entities come first.
    values: Vec<Node>,
    fields: HashMap<(Place, Symbol), Place>,
    /// Each write, with the value before it.
    log: Vec<(Place, Node)>,
    /// The innermost is last.
    loops: Vec<Loop>,
}

struct Loop {
    /// Nodes from this one on were made inside it.
    start: Node,
    mark: usize,
    /// What each place holds at the start of a turn.
    heads: BTreeMap<Place, Node>,
    written: HashSet<Place>,
}

impl Variables {
    pub fn new(entities: usize) -> Self {
        Self { values: vec![Node::UNIFORM; entities], fields: HashMap::new(), log: Vec::new(), loops: Vec::new() }
    }

    pub fn whole(variable: EntityId) -> Place {
        Place(variable.0)
    }

    pub fn field(&mut self, record: Place, name: Symbol) -> Place {
        *self.fields.entry((record, name)).or_insert_with(|| {
            self.values.push(Node::UNIFORM);
            Place(self.values.len() as u32 - 1)
        })
    }

    pub fn read(&mut self, place: Place, graph: &mut Graph) -> Node {
        let value = self.values[place.0 as usize];
        match self.loops.last() {
            Some(innermost) if value < innermost.start => self.head(place, graph),
            _ => value,
        }
    }

    /// What `place` holds at the start of a turn of the innermost loop.
    fn head(&mut self, place: Place, graph: &mut Graph) -> Node {
        let (mut value, mut depth) = (self.values[place.0 as usize], self.loops.len());
        while depth > 0 && value < self.loops[depth - 1].start {
            if let Some(&head) = self.loops[depth - 1].heads.get(&place) {
                value = head;
                break;
            }
            depth -= 1;
        }
        for inner in &mut self.loops[depth..] {
            value = graph.copy(value);
            inner.heads.insert(place, value);
        }
        value
    }

    /// `value` is a node that was made for this write.
    pub fn write(&mut self, place: Place, value: Node, graph: &mut Graph) {
        if let Some(innermost) = self.loops.last_mut() {
            innermost.written.insert(place);
            let head = innermost.heads.get(&place).copied().unwrap_or_else(|| self.head(place, graph));
            graph.flow(value, head);
        }
        self.log.push((place, std::mem::replace(&mut self.values[place.0 as usize], value)));
    }

    /// The present state, for [`Self::undo`].
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    /// Goes back to a state, and gives the last value of each place that has been written since.
    pub fn undo(&mut self, mark: usize) -> BTreeMap<Place, Node> {
        let mut written = BTreeMap::new();
        for (place, before) in self.log.drain(mark.min(self.log.len())..).rev() {
            written.entry(place).or_insert(std::mem::replace(&mut self.values[place.0 as usize], before));
        }
        written
    }

    /// Takes the state to what one of `arms` leaves, each of which began in the present one.
    pub fn merge(&mut self, arms: Vec<BTreeMap<Place, Node>>, graph: &mut Graph) {
        if graph.is_full() {
            return;
        }
        let (count, mut merged) = (arms.len(), BTreeMap::new());
        for (place, value) in arms.into_iter().flatten() {
            let (node, writers) = merged.entry(place).or_insert_with(|| (graph.node(), 0));
            graph.flow(value, *node);
            *writers += 1;
        }
        for (place, (node, writers)) in merged {
            if writers < count {
                let before = self.read(place, graph);
                graph.flow(before, node);
            }
            self.write(place, node, graph);
        }
    }

    pub fn enter_loop(&mut self, graph: &mut Graph) {
        self.loops.push(Loop {
            start: graph.node(),
            mark: self.mark(),
            heads: BTreeMap::new(),
            written: HashSet::new(),
        });
    }

    pub fn leave_loop(&mut self, graph: &mut Graph) {
        let Some(Loop { mark, heads, written, .. }) = self.loops.pop() else { return };
        self.undo(mark);
        for (place, head) in heads {
            if written.contains(&place) && !graph.is_full() {
                let after = graph.node();
                graph.flow(head, after);
                self.write(place, after, graph);
            }
        }
    }
}
