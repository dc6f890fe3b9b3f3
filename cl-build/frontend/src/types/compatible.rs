//! When two types are the same for C's purposes (C99 6.2.7).

use super::{Kind, Length, SignatureId, Type, Types};

impl Types {
    /// Whether the types are compatible, apart from their own qualifiers.
    pub fn compatible(&self, one: Type, other: Type) -> bool {
        one.is(other)
            || match (self.kind(one), self.kind(other)) {
                (Kind::Unknown, _) | (_, Kind::Unknown) => true,
                (Kind::Enum(id), Kind::Scalar(scalar)) | (Kind::Scalar(scalar), Kind::Enum(id)) => {
                    self[id].underlying == Some(scalar)
                }
                (Kind::Pointer(one), Kind::Pointer(other)) => self.compatible_with_qualifiers(one, other),
                (Kind::Array(_, Length::Known(one)), Kind::Array(_, Length::Known(other))) if one != other => false,
                (Kind::Array(one, _), Kind::Array(other, _)) | (Kind::Atomic(one), Kind::Atomic(other)) => {
                    self.compatible(one, other)
                }
                (Kind::Function(one), Kind::Function(other)) | (Kind::Block(one), Kind::Block(other)) => {
                    self.compatible(self[one].result, self[other].result) && self.same_parameters(one, other)
                }
                (Kind::Image(kind, access), Kind::Image(other, other_access)) => {
                    kind == other && access == other_access
                }
                (Kind::Pipe(one, access), Kind::Pipe(other, other_access)) => {
                    access == other_access && self.compatible(one, other)
                }
                (Kind::Opaque(one), Kind::Opaque(other)) => one == other,
                _ => false,
            }
    }

    pub fn compatible_with_qualifiers(&self, one: Type, other: Type) -> bool {
        let qualifiers = |ty: Type| (ty.is_const, ty.is_volatile, ty.space);
        one.is_unknown() || other.is_unknown() || (qualifiers(one) == qualifiers(other) && self.compatible(one, other))
    }

    pub fn same_parameters(&self, one: SignatureId, other: SignatureId) -> bool {
        let (one, other) = (&self[one], &self[other]);
        one.variadic == other.variadic
            && one.parameters.len() == other.parameters.len()
            && one.parameters.iter().zip(&other.parameters).all(|(&one, &other)| self.compatible(one, other))
    }

    /// Whether the type, or one that it points to or takes, is unknown.
    pub fn involves_unknown(&self, ty: Type) -> bool {
        match self.kind(ty) {
            Kind::Unknown => true,
            Kind::Pointer(inner) | Kind::Array(inner, _) | Kind::Pipe(inner, _) => self.involves_unknown(inner),
            Kind::Function(signature) => self[signature].parameters.iter().any(|&ty| self.involves_unknown(ty)),
            _ => false,
        }
    }
}
