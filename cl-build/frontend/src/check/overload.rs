//! Choosing among functions of one name.
//!
//! The specification leaves this to compilers, and they all use C++'s rule: each argument's conversion is ranked, and
//! the winner is no worse than any other candidate in every argument and better in one.

use super::{Checker, Operand, codes};
use crate::ast::ExprId;
use crate::lang::Scalar;
use crate::token::TokenId;
use crate::types::{Kind, Type};

/// How far an argument is from a parameter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The same type, or a pointer that gains this many qualifiers.
    Exact(u8),
    Promotion,
    /// Another number, or a pointer to `void` that gains this many qualifiers.
    Conversion(u8),
    /// A scalar becomes a vector.
    Splat,
    /// A pointer to `void` becomes another, as C allows and C++ does not.
    FromVoid,
    /// A pointer to another type, or one that loses a qualifier, which C takes with a warning.
    IncompatiblePointer,
}

/// A function that a call may mean.
pub(super) struct Candidate {
    pub result: Type,
    pub parameters: Vec<Type>,
}

pub(super) enum Choice {
    Best(usize),
    /// The candidates that none is better than.
    Ambiguous(Vec<usize>),
    NoneFits,
}

/// How many signatures an error lists.
const SHOWN: usize = 3;

impl Checker<'_> {
    pub(super) fn choose(&self, candidates: &[Candidate], arguments: &[Operand]) -> Choice {
        let mut viable = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            if let Some(ranks) = self.ranks(candidate, arguments) {
                viable.push((index, ranks));
            }
        }
        let Some(best) = viable.iter().reduce(|best, next| if is_better(&next.1, &best.1) { next } else { best })
        else {
            return Choice::NoneFits;
        };
        if viable.iter().all(|other| other.0 == best.0 || is_better(&best.1, &other.1)) {
            return Choice::Best(best.0);
        }
        let unbeaten = viable.iter().filter(|one| !viable.iter().any(|other| is_better(&other.1, &one.1)));
        Choice::Ambiguous(unbeaten.map(|&(index, _)| index).collect())
    }

    fn ranks(&self, candidate: &Candidate, arguments: &[Operand]) -> Option<Vec<Rank>> {
        if candidate.parameters.len() != arguments.len() {
            return None;
        }
        let (parameters, mut ranks) = (candidate.parameters.as_slice(), Vec::new());
        while ranks.len() < arguments.len() {
            ranks.push(self.rank(arguments[ranks.len()], parameters[ranks.len()])?);
        }
        Some(ranks)
    }

    fn rank(&self, argument: Operand, parameter: Type) -> Option<Rank> {
        if argument.ty.is(parameter) {
            return Some(Rank::Exact(0));
        }
        Some(match (self.kind(argument.ty), self.kind(parameter)) {
            (Kind::Vector(..), _) => return None,
            (Kind::Scalar(_) | Kind::Enum(_), Kind::Vector(..)) => Rank::Splat,
            (Kind::Scalar(from), Kind::Scalar(Scalar::Int)) if from < Scalar::Int => Rank::Promotion,
            (Kind::Scalar(Scalar::Float), Kind::Scalar(Scalar::Double)) => Rank::Promotion,
            (Kind::Scalar(_), Kind::Scalar(_)) => Rank::Conversion(0),
            (Kind::Enum(id), Kind::Scalar(to))
                if self.out.types[id].underlying.map(super::operators::promoted) == Some(to) =>
            {
                Rank::Promotion
            }
            _ if self.conversion_fault(argument, parameter).is_some() => return None,
            (Kind::Pointer(from), Kind::Pointer(to)) => {
                let gains =
                    [to.is_const && !from.is_const, to.is_volatile && !from.is_volatile, to.space != from.space];
                let gains = gains.into_iter().map(u8::from).sum();
                match (from.is_const && !to.is_const) || (from.is_volatile && !to.is_volatile) {
                    false if self.out.types.compatible(from, to) && !self.is_null(argument) => Rank::Exact(gains),
                    false if to.is(Type::VOID) => Rank::Conversion(gains),
                    false if from.is(Type::VOID) => Rank::FromVoid,
                    _ => Rank::IncompatiblePointer,
                }
            }
            (Kind::Scalar(_) | Kind::Enum(_) | Kind::Pointer(_), _) => Rank::Conversion(0),
            _ => Rank::Exact(0),
        })
    }

    /// Reports a call for which [`Self::choose`] found no best candidate.
    pub(super) fn report_choice(
        &mut self,
        name: TokenId,
        call: ExprId,
        candidates: &[Candidate],
        arguments: &[Operand],
        choice: Choice,
    ) {
        let given: Vec<_> =
            arguments.iter().map(|argument| self.out.types.display(argument.ty, &self.source.symbols)).collect();
        let (function, given) = (self.spelling(name), given.join(", "));
        let (code, message, heading, mut shown) = match choice {
            Choice::Ambiguous(tied) => {
                (codes::AMBIGUOUS_CALL, format!("the call `{function}({given})` is ambiguous"), "it may mean", tied)
            }
            _ => {
                let message = format!("`{function}` cannot be called with `({given})`");
                (codes::NO_MATCHING_FUNCTION, message, "the nearest are", (0..candidates.len()).collect())
            }
        };
        shown.sort_by_cached_key(|&index| self.distance(&candidates[index], arguments));
        let mut note = format!("{}:", if candidates.len() == 1 { "its signature is" } else { heading });
        for &index in shown.iter().take(SHOWN) {
            note += &format!("\n    {}", self.show_candidate(function, &candidates[index]));
        }
        let finding = self.error(code, self.range(call), message).note(note);
        if code == codes::AMBIGUOUS_CALL {
            finding.help("give the arguments the types of one signature, with a cast or a suffix such as `1.0f`");
        }
    }

    pub(super) fn show_candidate(&self, name: &str, candidate: &Candidate) -> String {
        let show = |&ty: &Type| self.out.types.display(ty.unqualified(), &self.source.symbols);
        let parameters: Vec<_> = candidate.parameters.iter().map(show).collect();
        format!("{} {name}({})", show(&candidate.result), parameters.join(", "))
    }

    /// How unlike the call a candidate is: first in its length, then in its misfits, then in its types.
    fn distance(&self, candidate: &Candidate, arguments: &[Operand]) -> u32 {
        let types = &self.out.types;
        let inner = |ty| types.lanes(types.pointee(ty).unwrap_or(ty));
        let (mut misfits, mut unlike) = (0, 0);
        for (&argument, &parameter) in arguments.iter().zip(&candidate.parameters) {
            misfits += usize::from(self.rank(argument, parameter).is_none());
            unlike += match inner(argument.ty).zip(inner(parameter)) {
                // `float` is the type that people most often mean.
                Some((given, wanted)) => {
                    4 * usize::from(given.1 != wanted.1)
                        + usize::from(given.0 != wanted.0) * if wanted.0 == Scalar::Float { 1 } else { 2 }
                }
                None => 4 * usize::from(!types.compatible(argument.ty, parameter)),
            };
        }
        let measures = [0, candidate.parameters.len().abs_diff(arguments.len()), misfits, unlike];
        u32::from_be_bytes(measures.map(|measure| measure.min(255) as u8))
    }
}

fn is_better(one: &[Rank], other: &[Rank]) -> bool {
    let pairs = || one.iter().zip(other);
    // An incompatible pointer counts for more than all other differences.
    let differs =
        |(one, other): (&Rank, &Rank)| (*one == Rank::IncompatiblePointer) != (*other == Rank::IncompatiblePointer);
    if pairs().any(differs) {
        return pairs().filter(|&pair| differs(pair)).all(|(one, other)| one < other);
    }
    one != other && pairs().all(|(one, other)| one <= other)
}
