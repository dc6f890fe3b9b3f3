//! Calls of the functions in the [table of builtins](crate::builtins).

use std::rc::Rc;

use super::call::Call;
use super::overload::{Candidate, Choice};
use super::{Checker, Info, Resolution, Value, codes};
use crate::builtins::{self, Builtin, Effects, Gate, Overload, Shape, Slot, Unmet};
use crate::lang::{Opaque, Scalar};
use crate::symbol::Symbol;
use crate::target::Capabilities;
use crate::token::TokenId;
use crate::types::{Enumeration, Kind, TagName, Type, TypeId, Types};

/// What has been looked up so far.
pub(super) struct Builtins {
    /// By symbol.
    functions: Vec<Lookup>,
    /// The types that are not numbers.
    shapes: Vec<(Shape, Type)>,
}

#[derive(Clone)]
enum Lookup {
    Pending,
    Missing,
    /// With the calls that have been resolved. A program makes the same few again and again.
    Found(Rc<Builtin>, Option<Effects>, Vec<Resolved>),
}

#[derive(Clone)]
struct Resolved {
    /// Each argument's type, and whether it is a null pointer constant.
    arguments: Vec<(TypeId, bool)>,
    overload: usize,
}

impl Builtins {
    pub fn new(symbols: usize) -> Self {
        Self { functions: vec![Lookup::Pending; symbols], shapes: Vec::new() }
    }
}

impl Checker<'_> {
    /// The builtin called `name`, whether or not the target has it.
    pub(super) fn builtin(&mut self, name: Symbol) -> Option<Rc<Builtin>> {
        let lookup = &mut self.builtins.functions[name.0 as usize];
        if let Lookup::Pending = lookup {
            let name = self.source.symbols.text(name);
            let found = |builtin| Lookup::Found(Rc::new(builtin), builtins::effects(name), Vec::new());
            *lookup = builtins::lookup(name).map_or(Lookup::Missing, found);
        }
        if let Lookup::Found(builtin, ..) = lookup { Some(Rc::clone(builtin)) } else { None }
    }

    pub(super) fn has_builtin(&mut self, name: Symbol) -> bool {
        self.builtin(name).is_some_and(|builtin| match &*builtin {
            Builtin::Special(_, gate) => gate.unmet(self.target).is_none(),
            Builtin::Overloaded(overloads) => {
                overloads.iter().any(|overload| overload.gate.unmet(self.target).is_none())
            }
        })
    }

    /// Reports a declaration with external linkage that cannot stand beside the builtins of its name: a variable, or a function
    /// that differs from one of them only in its result. Any other function hides them.
    pub(super) fn check_builtin_clash(&mut self, at: TokenId, ty: Type) {
        let Some(builtin) = self.builtin(self.symbol(at)) else { return };
        let (Builtin::Overloaded(overloads), target) = (&*builtin, self.target) else { return };
        let everywhere = |overload: &Overload| {
            overload.gate.needs == Capabilities::NONE
                && overload.gate.since <= target.version
                && overload.gate.unmet(target).is_none()
        };
        let (_, candidates) = self.candidates(overloads, everywhere);
        let types = &self.out.types;
        let clash = candidates.iter().find(|builtin| match types.kind(ty) {
            _ if types.involves_unknown(ty) => false,
            Kind::Function(id) => {
                let own = &types[id];
                let same = own.parameters.iter().map(|ty| ty.id).eq(builtin.parameters.iter().map(|ty| ty.id));
                same && !types.compatible(own.result, builtin.result)
            }
            _ => true,
        });
        if let Some(builtin) = clash {
            let (name, signature) = (self.spelling(at), self.show_candidate(self.spelling(at), builtin));
            self.error(codes::REDEFINITION, at, format!("`{name}` is a built-in function"))
                .note(format!("OpenCL C declares `{signature}`"))
                .help("choose another name");
        }
    }

    /// `None` if no builtin has this name.
    pub(super) fn call_builtin(&mut self, call: Call, name: Symbol) -> Option<Info> {
        let (gate, info) = match &*self.builtin(name)? {
            Builtin::Special(special, gate) => match gate.unmet(self.target) {
                Some(_) => return Some(self.unavailable_builtin(call, *gate)),
                None => (*gate, self.call_special(call, *special)),
            },
            Builtin::Overloaded(overloads) => {
                let Some(chosen) = self.resolve(call, name, overloads) else { return Some(Info::UNKNOWN) };
                let (parameters, mut index) = (overloads[chosen].parameters.as_slice(), 0);
                while index < parameters.len() {
                    if let Slot::Value(shape) = parameters[index] {
                        let parameter = self.shape_type(shape);
                        self.converts(call.arguments[index].expr, parameter);
                    }
                    index += 1;
                }
                (overloads[chosen].gate, Info::of(self.slot_type(overloads[chosen].result), Value::RunTime))
            }
        };
        if let Lookup::Found(_, Some(effects), _) = self.builtins.functions[name.0 as usize] {
            self.resolves(call.expr, Resolution::Builtin(effects));
        }
        // A double that is passed was declared elsewhere, or is a literal that a device without doubles takes for a float.
        let is_only_passed = gate.needs.contains(Capabilities::FP64) && !self.text(name).contains("double");
        let needs = if is_only_passed { gate.needs.without(Capabilities::FP64) } else { gate.needs };
        self.need(needs, gate.since, call.name.into());
        Some(info)
    }

    fn resolve(&mut self, call: Call, name: Symbol, overloads: &[Overload]) -> Option<usize> {
        let arguments: Vec<_> =
            call.arguments.iter().map(|&argument| (argument.ty.id, self.is_null(argument))).collect();
        if let Lookup::Found(.., resolved) = &self.builtins.functions[name.0 as usize]
            && let Some(known) = resolved.iter().find(|known| known.arguments == arguments)
        {
            return Some(known.overload);
        }
        let Some(overload) = self.best_overload(call, overloads) else {
            self.report_builtin_call(call, overloads);
            return None;
        };
        if let Lookup::Found(.., resolved) = &mut self.builtins.functions[name.0 as usize] {
            resolved.push(Resolved { arguments, overload });
        }
        Some(overload)
    }

    fn best_overload(&mut self, call: Call, overloads: &[Overload]) -> Option<usize> {
        let target = self.target;
        let offered = |overload: &Overload| overload.gate.unmet(target).is_none();
        // Most calls have one, and nothing ranks above it.
        let exact = overloads.iter().position(|overload| self.takes_as_they_are(overload, call) && offered(overload));
        exact.or_else(|| {
            let (indices, candidates) =
                self.candidates(overloads, |overload| might_take(overload, call) && offered(overload));
            match self.choose(&candidates, call.arguments) {
                Choice::Best(best) if !self.has_unknown_argument(call) => Some(indices[best]),
                _ => None,
            }
        })
    }

    fn takes_as_they_are(&mut self, overload: &Overload, call: Call) -> bool {
        let (mut slots, mut arguments) = (overload.parameters.as_slice(), call.arguments);
        while let ([Slot::Value(shape), more_slots @ ..], [argument, more_arguments @ ..]) = (slots, arguments)
            && argument.ty.is(self.shape_type(*shape))
        {
            (slots, arguments) = (more_slots, more_arguments);
        }
        slots.is_empty() && arguments.is_empty()
    }

    fn candidates(&mut self, overloads: &[Overload], keep: impl Fn(&Overload) -> bool) -> (Vec<usize>, Vec<Candidate>) {
        let (mut indices, mut candidates) = (Vec::new(), Vec::new());
        for (index, overload) in overloads.iter().enumerate() {
            if keep(overload) {
                let parameters = overload.parameters.iter().map(|&slot| self.slot_type(slot)).collect();
                candidates.push(Candidate { result: self.slot_type(overload.result), parameters });
                indices.push(index);
            }
        }
        (indices, candidates)
    }

    fn report_builtin_call(&mut self, call: Call, overloads: &[Overload]) {
        let target = self.target;
        let (_, offered) = self.candidates(overloads, |overload| overload.gate.unmet(target).is_none());
        // What the call would mean on a target that had everything.
        let (indices, all) =
            self.candidates(overloads, |overload| overload.gate.unmet(target) != Some(Unmet::Superseded));
        let meant = match self.choose(&all, call.arguments) {
            Choice::Best(best) => Some(best),
            _ => offered.is_empty().then_some(0),
        };
        let gate = meant.and_then(|index| indices.get(index)).map(|&index| overloads[index].gate);
        if let Some(gate) = gate.filter(|gate| gate.unmet(target).is_some()) {
            self.unavailable_builtin(call, gate);
        } else if !self.has_unknown_argument(call) && !self.is_excused(self.symbol(call.name)) {
            let choice = self.choose(&offered, call.arguments);
            self.report_choice(call.name, call.expr, &offered, call.arguments, choice);
        }
    }

    fn unavailable_builtin(&mut self, call: Call, gate: Gate) -> Info {
        let name = self.symbol(call.name);
        let what = if self.has_builtin(name) { "this form of " } else { "" };
        if !self.is_excused(name) {
            self.report_unavailable(
                &format!("{what}`{}`", self.text(name)),
                &|target| gate.lacking(target),
                call.name.into(),
            );
        }
        Info::UNKNOWN
    }

    fn slot_type(&mut self, slot: Slot) -> Type {
        match slot {
            Slot::Value(shape) => self.shape_type(shape),
            Slot::Pointer { to, space, is_const, is_volatile } => {
                let pointee = Type { is_const, is_volatile, ..self.shape_type(to).in_space(space) };
                self.out.types.pointer(pointee)
            }
        }
    }

    pub(super) fn shape_type(&mut self, shape: Shape) -> Type {
        match shape {
            Shape::Void => Type::VOID,
            Shape::Number(scalar, lanes) => Type::number(scalar, lanes),
            Shape::Size => self.out.types.address_integer(false),
            Shape::PtrDiff => self.out.types.address_integer(true),
            Shape::Atomic(scalar) => self.interned(shape, |_| Kind::Atomic(Type::scalar(scalar))),
            Shape::Image(kind, access) => self.interned(shape, |_| Kind::Image(kind, access)),
            Shape::Opaque(opaque) => self.interned(shape, |_| Kind::Opaque(opaque)),
            Shape::MemoryOrder => self.interned(shape, |types| builtin_enumeration(types, "memory_order")),
            Shape::MemoryScope => self.interned(shape, |types| builtin_enumeration(types, "memory_scope")),
        }
    }

    fn interned(&mut self, shape: Shape, make: impl FnOnce(&mut Types) -> Kind) -> Type {
        if let Some(&(_, ty)) = self.builtins.shapes.iter().find(|(known, _)| *known == shape) {
            return ty;
        }
        let kind = make(&mut self.out.types);
        let ty = self.out.types.add(kind);
        self.builtins.shapes.push((shape, ty));
        ty
    }

    pub(super) fn opaque_type(&mut self, opaque: Opaque) -> Type {
        self.shape_type(Shape::Opaque(opaque))
    }
}

fn builtin_enumeration(types: &mut Types, name: &'static str) -> Kind {
    Kind::Enum(types.enumeration(Enumeration {
        name: TagName::Builtin(name),
        definition: None,
        underlying: Some(Scalar::UInt),
    }))
}

/// A quick test that rules out most of a function's overloads: a vector is passed only as itself.
fn might_take(overload: &Overload, call: Call) -> bool {
    let (mut slots, mut arguments) = (overload.parameters.as_slice(), call.arguments);
    while let ([slot, more_slots @ ..], [argument, more_arguments @ ..]) = (slots, arguments) {
        if argument.ty.is_vector()
            && !matches!(*slot, Slot::Value(Shape::Number(scalar, lanes)) if argument.ty.is(Type::number(scalar, lanes)))
        {
            return false;
        }
        (slots, arguments) = (more_slots, more_arguments);
    }
    slots.is_empty() && arguments.is_empty()
}
