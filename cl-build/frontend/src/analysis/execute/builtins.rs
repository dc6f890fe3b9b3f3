//! Calls of builtins, by their [`Effects`], and calls that are not followed.

use super::location::{Location, moved};
use super::scalars::{blend, evaluate};
use super::*;
use crate::ast::ExprKind;
use crate::builtins::{Effects, Group, LOCAL_FENCE, Operation, PointerUse, Varies};
use crate::ir::Ty;
use crate::lang::{AddressSpace, Scalar};
use crate::types::Type;

impl Machine<'_> {
    pub(super) fn builtin(&mut self, effects: Effects, arguments: &[ValueId], ty: Ty) -> Value {
        if let Some(Operation::Query(query)) = effects.operation {
            return self.query(query, arguments.first().map_or(Value::ZERO, |&dimension| self.value(dimension)));
        }
        self.charge(4);
        let operands: Vec<_> = arguments.iter().map(|&id| (self.value(id), self.frame.body[id].ty)).collect();
        if let Some(group) = effects.collective {
            self.arrive(group, effects.operation, operands.first().and_then(|(flags, _)| flags.number()));
        }
        let result = match (effects.pointers, effects.operation, &operands[..]) {
            (_, Some(Operation::Load { lanes, stride }), &[(offset, _), _]) => {
                let (location, element) = self.elements(arguments, offset, lanes, stride);
                let value = self.read(location, if element == ty { ty } else { Ty::Opaque });
                return self.read_unset(value, Some(location), false);
            }
            (_, Some(Operation::Store { lanes, stride }), &[(data, from), (offset, _), _]) => {
                let (location, element) = self.elements(arguments, offset, lanes, stride);
                if element != from {
                    self.observe(data, from);
                }
                self.write(
                    location,
                    element,
                    if element == from { data } else { Value::unknown(data.bits, data.origins) },
                );
                return Value::ZERO;
            }
            (_, Some(Operation::ImageSize), &[(image, _)]) => {
                return self.scalar(Origins::IMAGE_SIZE, ty, mix(image.bits, self.here()));
            }
            (PointerUse::None, _, _) if effects.collective.is_none() && effects.result == Varies::WithArguments => {
                return self.compute(effects.operation, &operands, ty);
            }
            _ => self.opaque_call(self.here(), arguments),
        };
        for (position, &(pointer, ty)) in operands.iter().enumerate() {
            match (ty, effects.pointers) {
                (Ty::Pointer(_), PointerUse::Atomic) if position == 0 => {
                    self.update_atomically(self.pointee(arguments, 0).0)
                }
                (Ty::Pointer(_), PointerUse::Writes) => {
                    self.write(self.pointee(arguments, position).0, Ty::Aggregate, result)
                }
                // The second pointer of a copy is its source.
                (Ty::Pointer(_), _) if position > 0 && effects.operation == Some(Operation::AsyncCopy) => {}
                (Ty::Pointer(_), PointerUse::Atomic | PointerUse::Unknown) => {
                    self.overwrite(pointer, ty, result.origins)
                }
                _ => {}
            }
        }
        let turn = mix(self.here(), self.trace.contexts[self.context].signature);
        let own = || mix(turn, self.linear_id().unwrap_or(0) as i64);
        match effects.result {
            Varies::WithArguments => result,
            Varies::ByWorkItem if effects.pointers == PointerUse::Atomic => match operands[..] {
                // Adding nothing is how OpenCL C 1.2 loads atomically.
                [(address, _), (amount, _)] if amount.number() == Some(0) => {
                    Value::unknown(mix(turn, address.bits), address.origins.loaded() | Origins::ATOMIC)
                }
                _ => Value::unknown(own(), Origins::ATOMIC),
            },
            Varies::ByWorkItem => Value::unknown(own(), result.origins.loaded() | Origins::WORK_ITEM),
            Varies::BySubGroup if self.is_in_first_sub_group() => Value::unknown(turn, Origins::SUB_GROUP),
            Varies::BySubGroup => Value::unknown(own(), Origins::SUB_GROUP),
            Varies::Never => Value::unknown(turn, Origins::NONE),
        }
    }

    fn arrive(&mut self, group: Group, operation: Option<Operation>, flags: Option<i64>) {
        let site = self.site();
        self.trace.arrivals.push(Arrival { site, group });
        let epoch = mix(self.here(), self.trace.contexts[self.context].signature);
        match (operation, group) {
            (Some(Operation::Barrier), _) if flags.is_some_and(|flags| flags & LOCAL_FENCE == 0) => {
                self.state.epoch.weak_barrier = Some(site.expr);
            }
            // Work-group functions are built on barriers. Which work-items share a sub-group is not known.
            (Some(Operation::Barrier), _) | (_, Group::WorkGroup) => {
                self.state.epoch = state::Epoch { signature: epoch, weak_barrier: None };
            }
            _ => {}
        }
    }

    /// What the call's argument at `position` points to, and its type if that is a scalar.
    fn pointee(&self, arguments: &[ValueId], position: usize) -> (Location, Option<Scalar>) {
        let (program, types, pointer) = (self.program, &self.program.semantics.types, arguments[position]);
        let pointee = match program.tree[self.site().expr].kind {
            ExprKind::Call { arguments, .. } => program.pointee(program.tree.list(arguments)[position]),
            _ => Type::UNKNOWN,
        };
        let space = if let Ty::Pointer(space) = self.frame.body[pointer].ty { space } else { AddressSpace::Generic };
        let size = types.layout(pointee).map_or(0, |layout| layout.size);
        (Location::new(self.value(pointer), size, space), types.arithmetic(pointee))
    }

    /// What `vloadn` or `vstoren` accesses, and the type that it has there.
    fn elements(&self, arguments: &[ValueId], offset: Value, lanes: u8, stride: u8) -> (Location, Ty) {
        let (first @ Location { size, .. }, scalar) = self.pointee(arguments, arguments.len() - 1);
        let address = moved(first.address, offset, (size * u64::from(stride)) as i64);
        (
            Location::new(address, size * u64::from(lanes), first.space),
            scalar.map_or(Ty::Opaque, |scalar| Ty::Number(scalar, lanes)),
        )
    }

    /// The result of a call that depends on its arguments alone.
    pub(super) fn opaque_call(&mut self, callee: i64, arguments: &[ValueId]) -> Value {
        arguments.iter().for_each(|&argument| self.observe(self.value(argument), self.frame.body[argument].ty));
        let arguments: Vec<_> = arguments.iter().map(|&argument| self.value(argument)).collect();
        let result = blend(&arguments, callee);
        self.trace.demands.addressing |= result.origins;
        let loads = arguments.iter().any(|argument| matches!(argument.form, Form::Pointer(_)));
        Value::unknown(result.bits, if loads { result.origins.loaded() } else { result.origins })
    }

    /// A call that may do anything, a barrier included.
    pub(super) fn havoc(&mut self, arguments: &[ValueId]) -> Value {
        let result = self.opaque_call(self.here(), arguments);
        for &argument in arguments {
            self.overwrite(self.value(argument), self.frame.body[argument].ty, result.origins);
        }
        self.state.epoch.signature = mix(self.here(), self.trace.contexts[self.context].signature);
        result
    }

    /// Anything that `value` leads to may be written.
    pub(super) fn overwrite(&mut self, value: Value, ty: Ty, origins: Origins) {
        let space = match (value.form, ty) {
            (Form::Pointer(Object::Private(slot)), _) => {
                let holds_pointer = |contents: &Rc<Contents>| {
                    contents.cells.iter().any(|cell| matches!(cell.value.form, Form::Pointer(_)))
                };
                if self.state.memory.get(slot as usize).is_some_and(holds_pointer) {
                    return self.write_anywhere(origins, AddressSpace::Generic);
                }
                AddressSpace::Private
            }
            (Form::Aggregate(_), _) => return self.write_anywhere(origins, AddressSpace::Generic),
            (_, Ty::Pointer(space)) if value.number() != Some(0) => space,
            _ => return,
        };
        let somewhere = moved(value, Value::unknown(0, Origins::NONE), 1);
        self.write(Location::new(somewhere, 1, space), Ty::Opaque, Value::unknown(self.here(), origins));
    }

    /// A function of its operands' values alone.
    fn compute(&mut self, operation: Option<Operation>, operands: &[(Value, Ty)], ty: Ty) -> Value {
        let (here, is_lanewise) =
            (self.here(), operands.iter().all(|(_, from)| from.lanes() == 1 || from.lanes() == ty.lanes()));
        match (operation, operands, ty) {
            (Some(Operation::Select), &[(otherwise, _), (then, _), (mask, mask_ty)], _) => {
                self.select(mask, then, otherwise, mask_ty, ty)
            }
            (Some(test @ (Operation::Any | Operation::All)), &[(value, from @ Ty::Number(..))], _) => {
                self.use_every_lane(value, from);
                self.observe(value, from);
                let lanes: Option<Vec<_>> = (0..from.lanes()).map(|lane| self.lane(value, lane).number()).collect();
                match lanes.map(|lanes| (lanes.iter().any(|&lane| lane < 0), lanes.iter().all(|&lane| lane < 0))) {
                    Some((any, all)) => {
                        Value::known(if test == Operation::Any { any } else { all }.into(), value.origins)
                    }
                    None => Value::unknown(mix(value.bits, here), value.origins),
                }
            }
            (_, &[(_, Ty::Number(from, _)), ..], Ty::Number(to, _))
                if is_lanewise && operands.len() <= 3 && operation != Some(Operation::Shuffle) =>
            {
                self.lanewise(ty, operands, &|lanes| {
                    let known = operation.filter(|_| lanes.iter().all(|lane| lane.number().is_some()));
                    known
                        .and_then(|operation| evaluate(operation, lanes, from, to))
                        .unwrap_or_else(|| blend(lanes, here))
                })
            }
            _ => {
                let is_image = matches!(operands, [(_, Ty::Opaque), ..]);
                // An image may have fewer channels than the colour that is written to it.
                if ty.lanes() == 1 && operation.is_none() && !is_image {
                    operands.iter().for_each(|&(value, ty)| self.use_every_lane(value, ty));
                }
                operands.iter().for_each(|&(value, ty)| self.observe(value, ty));
                let values: Vec<_> = operands.iter().map(|&(value, _)| value).collect();
                let result = blend(&values, here);
                if is_image {
                    self.trace.demands.addressing |= result.origins;
                }
                Value::unknown(result.bits, if is_image { result.origins.loaded() } else { result.origins })
            }
        }
    }
}
