//! Seeded random structs and unions: a kernel for each that reports every number in it, and the Rust that fills one
//! with known numbers and checks the report. No layout is computed here, so only the device judges the bindings.

use std::fmt::Write;

use cl_build_testing::Random;

const RECORDS: usize = 60;
/// Every device takes 1024 bytes of arguments.
const MOST_BYTES: usize = 900;
/// The name in OpenCL C, the name in Rust, and the size.
const SCALARS: [(&str, &str, usize); 10] = [
    ("char", "i8", 1),
    ("uchar", "u8", 1),
    ("short", "i16", 2),
    ("ushort", "u16", 2),
    ("int", "i32", 4),
    ("uint", "u32", 4),
    ("long", "i64", 8),
    ("ulong", "u64", 8),
    ("float", "f32", 4),
    ("double", "f64", 8),
];

#[derive(Clone)]
enum Type {
    Scalar(usize),
    Vector(usize, usize),
    Enum,
    Array(Box<Type>, usize),
    Record(usize),
}

struct Record {
    is_union: bool,
    fields: Vec<Type>,
    /// Upper bounds on its size and its alignment.
    bounds: (usize, usize),
}

struct Generator {
    random: Random,
    records: Vec<Record>,
    /// The numbers in the value that is being made: how C reaches each, and what it is.
    numbers: Vec<(String, i64)>,
}

/// The program, and a Rust block that calls `check!` for each record.
pub fn generate(seed: u64) -> (String, String) {
    let mut generator = Generator { random: Random::new(seed), records: Vec::new(), numbers: Vec::new() };
    let mut source =
        String::from("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nenum sign { MINUS = -1, PLUS = 1 };\n");
    let mut checks = String::new();
    for index in 0..RECORDS {
        source += &generator.declare();
        let value = generator.value(&Type::Record(index), "");
        let (paths, numbers): (Vec<_>, Vec<_>) = generator.numbers.drain(..).unzip();
        let _ = writeln!(
            source,
            "kernel void read{index}(global const r{index} *pair, r{index} value, global long *out) {{"
        );
        for (whole, path) in ["pair[1]", "value"].iter().flat_map(|whole| paths.iter().map(move |path| (whole, path))) {
            let _ = writeln!(source, "    *out++ = {whole}{path};");
        }
        source += "}\n";
        let _ = writeln!(checks, "check!(Read{index}, Read{index}Args, {value}, {numbers:?});");
    }
    (source, format!("{{\n{checks}}}"))
}

impl Generator {
    /// Adds a record, and returns its declaration.
    fn declare(&mut self) -> String {
        let is_union = self.random.one_in(6);
        let (mut record, mut members) = (Record { is_union, fields: Vec::new(), bounds: (0, 1) }, String::new());
        let (own_attribute, own_alignment) = self.attribute(3);
        let wanted = 1 + self.random.below(7);
        for _ in 0..50 {
            let (ty, (attribute, asked)) = (self.ty(), self.attribute(8));
            let (size, natural) = self.bounds(&ty);
            let bounds = (
                record.bounds.0 + size + natural.max(asked),
                record.bounds.1.max(natural).max(asked).max(own_alignment),
            );
            if record.fields.len() < wanted && bounds.0 + bounds.1 <= MOST_BYTES {
                let _ = writeln!(members, "    {}{attribute};", declarator(&ty, &format!("f{}", record.fields.len())));
                record.fields.push(ty);
                record.bounds = bounds;
            }
        }
        record.bounds.0 += record.bounds.1;
        let keyword = if is_union { "union" } else { "struct" };
        let declaration = format!("typedef {keyword}{own_attribute} {{\n{members}}} r{};\n", self.records.len());
        self.records.push(record);
        match self.random.one_in(8) {
            true => format!("#pragma pack(push, {})\n{declaration}#pragma pack(pop)\n", 1 << self.random.below(4)),
            false => declaration,
        }
    }

    /// Now and then an attribute, with the alignment that it asks for.
    fn attribute(&mut self, one_in: usize) -> (String, usize) {
        let alignment = 1 << self.random.below(6);
        match self.random.below(3 * one_in) {
            0 => (" __attribute__((packed))".into(), 1),
            1 => (format!(" __attribute__((aligned({alignment})))"), alignment),
            2 => (format!(" __attribute__((packed, aligned({alignment})))"), alignment),
            _ => (String::new(), 1),
        }
    }

    fn ty(&mut self) -> Type {
        let scalar = self.random.below(SCALARS.len());
        match self.random.below(12) {
            0..=2 => Type::Vector(scalar, *self.random.pick(&[2, 3, 3, 4, 8, 16])),
            3 | 4 => Type::Array(Box::new(self.ty()), 1 + self.random.below(3)),
            5 | 6 if !self.records.is_empty() => Type::Record(self.random.below(self.records.len())),
            7 => Type::Enum,
            _ => Type::Scalar(scalar),
        }
    }

    fn bounds(&self, ty: &Type) -> (usize, usize) {
        let both = |size| (size, size);
        match ty {
            Type::Scalar(scalar) => both(SCALARS[*scalar].2),
            Type::Vector(scalar, lanes) => both(SCALARS[*scalar].2 * lanes.next_power_of_two()),
            Type::Enum => both(4),
            Type::Array(element, length) => (self.bounds(element).0 * length, self.bounds(element).1),
            Type::Record(index) => self.records[*index].bounds,
        }
    }

    /// A Rust expression of type `ty`, whose numbers C reaches through `path`.
    fn value(&mut self, ty: &Type, path: &str) -> String {
        let mut list = |parts: Vec<(Type, String)>| {
            parts.iter().map(|(ty, step)| self.value(ty, &format!("{path}{step}"))).collect::<Vec<_>>().join(", ")
        };
        match ty {
            Type::Vector(scalar, lanes) => {
                format!(
                    "[{}].into()",
                    list((0..*lanes).map(|lane| (Type::Scalar(*scalar), format!(".s{lane:x}"))).collect())
                )
            }
            Type::Array(element, length) => {
                format!("[{}]", list((0..*length).map(|index| (*element.clone(), format!("[{index}]"))).collect()))
            }
            Type::Enum => {
                let (name, number) = *self.random.pick(&[("MINUS", -1), ("PLUS", 1)]);
                self.numbers.push((path.into(), number));
                format!("Sign::{name}")
            }
            Type::Scalar(scalar) => {
                let (_, rust, size) = SCALARS[*scalar];
                // Never negative or zero, and exact as a float.
                let bits = if rust.starts_with('f') { 24 } else { 8 * size - 1 };
                let number = (self.random.bits() >> (64 - bits) | 1) as i64;
                self.numbers.push((path.into(), number));
                format!("{number}_{rust}")
            }
            Type::Record(index) => {
                let Record { is_union, fields, .. } = &self.records[*index];
                let (mut fields, mut constructor): (Vec<_>, _) =
                    (fields.iter().cloned().enumerate().collect(), "new".into());
                if *is_union {
                    fields = vec![self.random.pick(&fields).clone()];
                    constructor = format!("from_f{}", fields[0].0);
                }
                let values: Vec<_> =
                    fields.iter().map(|(field, ty)| self.value(ty, &format!("{path}.f{field}"))).collect();
                format!("R{index}::{constructor}({})", values.join(", "))
            }
        }
    }
}

fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{} {name}", SCALARS[*scalar].0),
        Type::Vector(scalar, lanes) => format!("{}{lanes} {name}", SCALARS[*scalar].0),
        Type::Enum => format!("enum sign {name}"),
        Type::Array(element, length) => declarator(element, &format!("{name}[{length}]")),
        Type::Record(index) => format!("r{index} {name}"),
    }
}
