//! Blocks (OpenCL C 6.14).

use super::{Checker, Info, Value, codes};
use crate::ast::{DeclaratorId, StmtId, TypeNameId};
use crate::lang::Version;
use crate::target::Capabilities;
use crate::token::{TokenId, TokenRange};
use crate::types::{Kind, Signature, Type};

impl Checker<'_> {
    pub(super) fn block_literal(
        &mut self,
        at: TokenRange,
        result: Option<TypeNameId>,
        declarator: DeclaratorId,
        body: StmtId,
    ) -> Info {
        let available = self.require(Capabilities::DEVICE_ENQUEUE, Version::V2_0, at.first, "a block");
        let result = result.map(|name| self.type_name(name));
        let (ty, parameters) = self.declared_type(result.unwrap_or(Type::VOID), declarator);
        let result = self.body(declarator, &parameters, result, body);
        let (Kind::Function(signature), true) = (self.kind(ty), available) else { return Info::UNKNOWN };
        let signature = self.out.types.signature(Signature { result, ..self.out.types[signature].clone() });
        Info::of(self.out.types.add(Kind::Block(signature)), Value::Opaque)
    }

    /// The type that a variable has inside a block that it is declared outside of.
    pub(super) fn captured(&mut self, ty: Type, at: TokenId) -> Type {
        if let Kind::Block(_) = self.kind(ty) {
            self.error(codes::OPAQUE_TYPE, at, "a block cannot capture another block");
            return Type::UNKNOWN;
        }
        // `__local` and `__constant` variables belong to the work-group, and are shared and not copied.
        Type { is_const: ty.is_const || ty.space == Some(crate::lang::AddressSpace::Private), ..ty }
    }
}
