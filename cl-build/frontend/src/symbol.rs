//! Interned spellings: equal text is one small number.

/// The spelling of a name or a literal. Symbols count up from zero, so a table by name is a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

/// Every spelling met in one program.
#[derive(Debug, Default)]
pub struct Symbols {
    texts: Vec<String>,
    numbers: std::collections::HashMap<String, Symbol>,
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| {
            let symbol = Symbol(self.texts.len() as u32);
            self.texts.push(text.into());
            self.numbers.insert(text.into(), symbol);
            symbol
        })
    }

    /// The symbol for `text`, if the program spells it anywhere.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.numbers.get(text).copied()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }

    /// One more than the highest symbol.
    pub fn count(&self) -> usize {
        self.texts.len()
    }
}
