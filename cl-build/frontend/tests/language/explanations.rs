//! The examples in the explanations of the parser's and the checker's errors are true.

use cl_build_frontend::{check, parse};

use crate::errors;

#[test]
fn wrong_examples_give_their_error_and_right_ones_none() {
    for code in parse::codes::ALL.iter().chain(check::codes::ALL) {
        let mut verdicts = Vec::new();
        for example in code.explanation.split("```cl,").skip(1) {
            let (head, rest) = example.split_once('\n').unwrap();
            let (verdict, version) = head.split_once(',').unwrap_or((head, "CL1.2"));
            let found = errors(rest.split_once("```").unwrap().0, version.parse().unwrap());
            let found: Vec<_> = found.iter().map(|error| error.code.name).collect();
            assert_eq!(found, if verdict == "wrong" { vec![code.name] } else { vec![] }, "{example}");
            verdicts.push(verdict);
        }
        assert_eq!(verdicts, ["wrong", "right"], "{}", code.name);
    }
}
