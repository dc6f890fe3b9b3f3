//! `cl-build check`

use cl_build::__private::{Goal, run_alone};
use clap::{ArgMatches, Command};

use crate::options;
use crate::output::{self, Exit};

pub fn command() -> Command {
    Command::new("check")
        .about("Report the errors and warnings of programs")
        .defer(|command| options::add(command.arg(options::files(true))))
}

pub fn run(arguments: &ArgMatches) -> Exit {
    output::report(&run_alone(&options::build(arguments), Goal::Check).report, arguments)
}
