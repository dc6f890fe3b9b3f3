//! The attributes that change types and layouts.

use super::{Checker, codes};
use crate::ast::{Attribute, AttributeKind, TypeOrExpr};
use crate::types::{Placement, Type};

/// What `aligned` without an argument gives.
const DEFAULT_ALIGNMENT: u64 = 16;

impl Checker<'_> {
    /// What `packed` and `aligned` ask for. `None` if an alignment is not known.
    pub(super) fn placement<'t>(&mut self, attributes: impl IntoIterator<Item = &'t Attribute>) -> Option<Placement> {
        let (mut placement, mut known) = (Placement::default(), true);
        for attribute in attributes {
            match attribute.kind {
                AttributeKind::Packed => placement.packed = true,
                AttributeKind::Aligned => {
                    let alignment = self.alignment(attribute);
                    known &= alignment.is_some();
                    placement.aligned = placement.aligned.max(alignment);
                }
                _ => {}
            }
        }
        known.then_some(placement)
    }

    fn alignment(&mut self, attribute: &Attribute) -> Option<u64> {
        match attribute.arguments[..] {
            [] => Some(DEFAULT_ALIGNMENT),
            [TypeOrExpr::Type(name)] if self.spelling(attribute.name) == "_Alignas" => {
                let ty = self.type_name(name);
                Some(self.out.types.layout(ty)?.align)
            }
            [TypeOrExpr::Expr(expr)] => match u64::try_from(self.integer_constant(expr, "an alignment")?) {
                Ok(0) if self.spelling(attribute.name) == "_Alignas" => Some(1),
                Ok(alignment) if alignment.is_power_of_two() => Some(alignment),
                _ => {
                    self.error(codes::INVALID_ATTRIBUTE, self.range(expr), "an alignment must be a power of two");
                    None
                }
            },
            _ => self.wrong_attribute_arguments(attribute, "one constant"),
        }
    }

    pub(super) fn wrong_attribute_arguments<T>(&mut self, attribute: &Attribute, expected: &str) -> Option<T> {
        self.error(
            codes::INVALID_ATTRIBUTE,
            attribute.name,
            format!("`{}` takes {expected}", self.spelling(attribute.name)),
        );
        None
    }

    /// `ty` as those of `attributes` make it that change a type.
    pub(super) fn attributed_type(&mut self, mut ty: Type, attributes: &[Attribute]) -> Type {
        for attribute in attributes {
            match (attribute.kind, &attribute.arguments[..]) {
                (AttributeKind::ForeignType, _) => ty = Type::UNKNOWN,
                (AttributeKind::ExtVectorType, &[TypeOrExpr::Expr(lanes)]) => {
                    let lanes =
                        self.integer_constant(lanes, "the number of lanes").and_then(|lanes| u8::try_from(lanes).ok());
                    ty = match (self.out.types.arithmetic(ty), lanes) {
                        (Some(scalar), Some(lanes @ 2..)) => Type::number(scalar, lanes).within(ty),
                        _ => Type::UNKNOWN,
                    };
                }
                (AttributeKind::ExtVectorType, _) => {
                    ty = self.wrong_attribute_arguments(attribute, "one constant").unwrap_or(Type::UNKNOWN);
                }
                _ => {}
            }
        }
        ty
    }
}
