//! Writes what a call expands to. Text, tables and binaries are named as files and never become tokens.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

use crate::announcement::Output;
use crate::call::{Call, Member, Name};
use crate::problem::Problem;
use crate::sharing::SharedTypes;

/// Nobody uses all of a program's bindings.
const ALLOW_UNUSED: &str = "#[allow(dead_code, unused_imports)]";

/// `runtime` is the path of the runtime crate.
pub fn call(runtime: &TokenStream, call: Call) -> TokenStream {
    match call {
        Call::Value(program) => braces(join(value(runtime, &program, Output::find(&program.text)))),
        Call::Module { head, program } => module(head, &program, bindings(runtime, &program, |items| items)),
        Call::Group { head, members } => {
            let modules: Vec<String> = members.iter().map(|member| member.module.to_string()).collect();
            let mut types = SharedTypes::default();
            let mut body = TokenStream::new();
            for (Member { attributes, module: ident, program }, name) in members.into_iter().zip(&modules) {
                let head = join([attributes, code("pub mod"), TokenTree::from(ident).into()]);
                body.extend(module(head, &program, bindings(runtime, &program, |items| types.share(name, &items))));
            }
            body.extend(code(&types.exports(&modules)));
            join([code(ALLOW_UNUSED), head, braces(body)])
        }
    }
}

/// A `compile_error!` that points at `span`.
pub fn error(message: &str, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    let message = braces(place(Literal::string(message).into()).into());
    join([code("compile_error!"), message]).into_iter().map(place).collect()
}

/// The errors to report, and an expression of type `Program`.
fn value(runtime: &TokenStream, program: &Name, output: Result<Output, Problem>) -> [TokenStream; 2] {
    let (embedded, errors) = match output.and_then(|output| Ok((in_out_dir(&output, "program.rs"), output.errors()?))) {
        Ok((path, errors)) => (format!("::core::include!({path})"), errors),
        Err(problem) => ("Embedded::EMPTY".into(), vec![problem.explain(&program.text)]),
    };
    let errors = errors.iter().map(|message| error(message, program.span)).collect();
    // A constant's text would be copied into each unit of code that uses it.
    let embed = format!("::__private::*; static EMBEDDED: Embedded = {embedded}; EMBEDDED.program()");
    [errors, braces(join([code("use"), runtime.clone(), code(&embed)]))]
}

/// The items of a program's module, after `share` has seen their text.
fn bindings(runtime: &TokenStream, program: &Name, share: impl FnOnce(String) -> String) -> TokenStream {
    let found = Output::find(&program.text).and_then(|output| Ok((output.read("bindings.rs")?, output)));
    let (items, output) = match found {
        Ok((items, output)) => {
            // Files that a macro reads are not among a crate's dependencies unless rustc reads them too.
            let track = format!(
                "const _: &[::core::primitive::u8] = ::core::include_bytes!({});",
                in_out_dir(&output, "bindings.rs")
            );
            (join([code(&share(items)), code(&track)]), Ok(output))
        }
        Err(problem) => (TokenStream::new(), Err(problem)),
    };
    let constant =
        code("::__private::runtime as cl; #[doc = \" The embedded program.\"] pub const PROGRAM: cl::Program =");
    // With an error among a module's items, rustc does not go on to report the names that the module lacks.
    let [errors, value] = value(runtime, program, output);
    join([errors, code("use"), runtime.clone(), constant, value, code(";"), items])
}

fn module(head: TokenStream, program: &Name, items: TokenStream) -> TokenStream {
    let doc = format!("#![doc = {:?}]", format!(" Bindings to the OpenCL program `{}`.", program.text.escape_debug()));
    join([code(ALLOW_UNUSED), head, braces(join([code(&doc), items]))])
}

fn in_out_dir(output: &Output, file: &str) -> String {
    format!("::core::concat!(::core::env!(\"OUT_DIR\"), {:?})", format!("/{}/{file}", output.folder))
}

fn code(text: &str) -> TokenStream {
    let damaged = |_| error("the files that cl-build wrote are damaged; run `cargo clean`", Span::call_site());
    text.parse().unwrap_or_else(damaged)
}

fn braces(inner: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(Delimiter::Brace, inner)).into()
}

fn join<const N: usize>(parts: [TokenStream; N]) -> TokenStream {
    parts.into_iter().collect()
}
