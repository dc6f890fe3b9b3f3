//! The stages that work on text: the flattener and the preprocessor.

mod dependence;
mod flatten_cases;
mod flatten_inputs;
mod flatten_property;
mod garbage;
mod judged_expansion;
mod limits;
mod preprocess_errors;
mod support;
