//! `cl-build bindings`

use cl_build::__private::{Goal, run_alone, standalone_bindings};
use clap::{ArgMatches, Command};

use crate::options;
use crate::output::{self, Exit};

pub fn command() -> Command {
    Command::new("bindings")
        .about("Print a program's typed Rust bindings")
        .defer(|command| options::add(command.arg(options::files(false))))
}

pub fn run(arguments: &ArgMatches) -> Exit {
    let run = run_alone(&options::build(arguments), Goal::Compile);
    match output::sole_program(&run, arguments) {
        Ok(unit) => output::print(standalone_bindings(&unit.outcome.bindings)),
        Err(exit) => exit,
    }
}
