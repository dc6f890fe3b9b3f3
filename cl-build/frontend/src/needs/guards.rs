//! Whether a use of a feature stands under a test of that feature's macro.

use crate::check::Need;
use crate::preprocess::Cause;
use crate::target::Capabilities;
use crate::token::TokenId;
use crate::typed::Typed;

pub(crate) struct Guards<'a> {
    program: &'a Typed<'a>,
    /// For each capability that a directive tests: the tokens that such tests chose, as ranges in order.
    regions: Vec<(Capabilities, Vec<(TokenId, TokenId)>)>,
}

/// The capability whose presence a macro shows.
pub(crate) fn shown_by(name: &str) -> Option<Capabilities> {
    match name {
        "__IMAGE_SUPPORT__" => Some(Capabilities::IMAGES),
        "__EMBEDDED_PROFILE__" => Some(Capabilities::INT64),
        _ => Capabilities::named(name),
    }
}

impl<'a> Guards<'a> {
    pub fn new(program: &'a Typed<'a>) -> Self {
        let source = program.source;
        let needed = program.semantics.needs.iter().fold(Capabilities::NONE, |all, need| all.and(need.capabilities));
        let tested = source.reads.iter().filter(|read| read.tested).filter_map(|read| shown_by(&read.name));
        let tested =
            tested.filter(|&capability| needed.contains(capability)).fold(Capabilities::NONE, Capabilities::and);
        let mut guards = Self { program, regions: tested.each().map(|capability| (capability, Vec::new())).collect() };
        if guards.regions.is_empty() {
            return guards;
        }
        let mut open = source.open_regions.clone();
        open.sort_by_cached_key(|region| region.start.0);
        let mut known = std::collections::HashMap::new();
        for region in open.iter().filter(|region| region.start < region.end) {
            let tests = *known.entry(region.cause).or_insert_with(|| guards.tested_by(region.cause));
            for (_, ranges) in guards.regions.iter_mut().filter(|(capability, _)| tests.contains(*capability)) {
                match ranges.last_mut() {
                    Some((_, end)) if region.start <= *end => *end = region.end.max(*end),
                    _ => ranges.push((region.start, region.end)),
                }
            }
        }
        guards
    }

    fn tested_by(&self, cause: Cause) -> Capabilities {
        let source = self.program.source;
        let names = source.open_macros_of([cause]).into_iter().map(|open| source.symbols.text(open.name));
        names.filter_map(shown_by).fold(Capabilities::NONE, Capabilities::and)
    }

    /// Those of the capabilities of `need` that a device without them would be asked for too.
    pub fn unguarded(&self, need: &Need) -> Capabilities {
        if self.regions.is_empty() {
            return need.capabilities;
        }
        let (source, token) = (self.program.source, need.at.first);
        let in_macro = self.tested_by(source.expansions[source.token(token).span.expansion.0 as usize].cause);
        let holds = |ranges: &[(TokenId, TokenId)]| {
            ranges[..ranges.partition_point(|&(start, _)| start <= token)].last().is_some_and(|&(_, end)| token < end)
        };
        let around = self.regions.iter().filter(|(_, ranges)| holds(ranges)).map(|&(capability, _)| capability);
        need.capabilities.without(around.fold(in_macro, Capabilities::and))
    }
}
