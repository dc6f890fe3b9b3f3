//! The type that a declaration's specifiers name.

use super::names::Use;
use super::{Checker, EntityKind, codes};
use crate::ast::{Base, Specifiers, TypeName, TypeNameId, WrittenQualifiers};
use crate::builtins::Shape;
use crate::lang::{Access, AddressSpace, ImageKind, Version};
use crate::prelude;
use crate::target::Capabilities;
use crate::token::TokenId;
use crate::types::{Kind, Type};

impl Checker<'_> {
    pub(super) fn type_name(&mut self, name: TypeNameId) -> Type {
        let TypeName { specifiers, declarator, .. } = &self.tree[name];
        let base = self.specified_type(specifiers, false);
        let (ty, _) = self.declared_type(base, *declarator);
        self.out.type_names[name.0 as usize] = ty;
        ty
    }

    /// `stands_alone` is for a declaration with no declarator, in which `struct s` declares its tag anew.
    pub(super) fn specified_type(&mut self, specifiers: &Specifiers, stands_alone: bool) -> Type {
        let at = specifiers.base_token;
        let access = specifiers.access.map_or(Access::ReadOnly, |(access, _)| access);
        let mut ty = match specifiers.base {
            Base::Missing => Type::INT,
            Base::Foreign => Type::UNKNOWN,
            Base::Void => Type::VOID,
            Base::Scalar(scalar) => {
                let needs = prelude::needs_of(scalar);
                if needs != Capabilities::NONE {
                    self.require(needs, Version::V1_0, at, &format!("`{}`", scalar.name()));
                }
                Type::scalar(scalar)
            }
            Base::Image(kind) => self.image_type(kind, access, at),
            Base::Named => self.typedef_name(at),
            Base::Record(record) => self.record_type(record, stands_alone),
            Base::Enum(enumeration) => self.enum_type(enumeration),
            // Every variable of a function is private without saying so, and its type may serve anywhere.
            Base::TypeOf(of) => {
                let ty = self.type_of(of);
                Type { space: ty.space.filter(|&space| space != AddressSpace::Private), ..ty }
            }
            Base::Atomic(name) => {
                let inner = self.type_name(name);
                self.out.types.lanes(inner).map_or(Type::UNKNOWN, |_| self.out.types.add(Kind::Atomic(inner)))
            }
        };
        for &stray in &specifiers.strays {
            self.undeclared(stray, Use::Specifier);
            ty = Type::UNKNOWN;
        }
        if let Some(keyword) = specifiers.pipe {
            self.require(Capabilities::PIPES, Version::V2_0, keyword, "a pipe");
            if matches!(specifiers.base, Base::Missing) || at < keyword {
                self.error(codes::INVALID_TYPE, keyword, "the type of a pipe's packets must follow `pipe`");
            }
            if access == Access::ReadWrite {
                self.error(codes::OPAQUE_TYPE, keyword, "a pipe is either `__read_only` or `__write_only`");
            }
            ty = self.out.types.add(Kind::Pipe(ty.unqualified(), access));
        } else if let Some((_, qualifier)) = specifiers.access {
            self.check_access(ty, access, qualifier);
        }
        if !specifiers.attributes.is_empty() {
            ty = self.attributed_type(ty, &specifiers.attributes);
        }
        self.qualified(ty, specifiers.qualifiers)
    }

    fn typedef_name(&mut self, at: TokenId) -> Type {
        let Some(entity) = self.names.get(self.symbol(at)) else {
            self.undeclared(at, Use::Type);
            return Type::UNKNOWN;
        };
        if !matches!(self.out[entity].kind, EntityKind::Typedef) {
            let declared = self.out[entity].at.map(|token| (self.source.span(token), "declared here".into()));
            self.error(codes::INVALID_TYPE, at, format!("`{}` is no type", self.spelling(at))).related.extend(declared);
            return Type::UNKNOWN;
        }
        self.note_use(entity, at);
        self.out.typedef_uses.push((at, entity));
        self.out[entity].ty
    }

    fn image_type(&mut self, kind: ImageKind, access: Access, at: TokenId) -> Type {
        let name = format!("`{}`", kind.name());
        let needs = match kind {
            ImageKind::D2Depth | ImageKind::D2ArrayDepth => Capabilities::DEPTH_IMAGES,
            ImageKind::D2Msaa | ImageKind::D2ArrayMsaa | ImageKind::D2MsaaDepth | ImageKind::D2ArrayMsaaDepth => {
                Capabilities::MSAA_IMAGES
            }
            _ => Capabilities::NONE,
        };
        self.require(Capabilities::IMAGES.and(needs), Version::V1_0, at, &name);
        match (kind, access) {
            (_, Access::ReadWrite) => {
                self.require(Capabilities::READ_WRITE_IMAGES, Version::V2_0, at, "a `__read_write` image")
            }
            (ImageKind::D3, Access::WriteOnly) => {
                self.require(Capabilities::IMAGE_3D_WRITES, Version::V1_0, at, "writing to a 3D image")
            }
            _ => true,
        };
        self.shape_type(Shape::Image(kind, access))
    }

    fn check_access(&mut self, ty: Type, access: Access, qualifier: TokenId) {
        let fault = match self.kind(ty) {
            Kind::Image(_, own) | Kind::Pipe(_, own) if own != access => {
                format!("this type is `{}` already", own.name())
            }
            Kind::Image(..) | Kind::Pipe(..) | Kind::Unknown => return,
            _ => format!("only an image or a pipe can be `{}`", self.spelling(qualifier)),
        };
        self.error(codes::OPAQUE_TYPE, qualifier, fault);
    }

    pub(super) fn qualified(&mut self, mut ty: Type, written: WrittenQualifiers) -> Type {
        ty.is_const |= written.is_const;
        ty.is_volatile |= written.is_volatile;
        if let Some(restrict) = written.restrict
            && !matches!(self.kind(self.out.types.innermost(ty)), Kind::Pointer(_) | Kind::Unknown)
        {
            self.error(codes::INVALID_TYPE, restrict, "only a pointer can be `restrict`")
                .help("write it after the `*`");
        }
        match (written.space, ty.space) {
            (Some((space, at)), Some(earlier)) if space != earlier && !ty.is_unknown() => {
                self.error(codes::INVALID_TYPE, at, format!("this type is `{}` already", earlier.name()));
            }
            (Some((AddressSpace::Generic, at)), _)
                if !self.require(Capabilities::GENERIC, Version::V2_0, at, "`__generic`") =>
            {
                return Type::UNKNOWN;
            }
            (Some((space, _)), _) => ty.space = Some(space),
            (None, _) => {}
        }
        ty
    }
}
