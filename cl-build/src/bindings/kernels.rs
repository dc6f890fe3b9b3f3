//! For each kernel: its description, its launcher, and the struct of its arguments.

use cl_build_frontend::interface::{Kernel, Parameter, Passing, Type, Unknown};
use cl_build_frontend::lang::{Access, AddressSpace};

use super::code::{Code, emit};
use super::names::{Names, camel_case, verbatim};
use super::records::allow_capitals;
use super::types::{DIMENSIONS, Types};

/// What the caller of `launch` promises, in short. The runtime's module `launch` has the reasons.
const SAFETY: [&str; 5] = [
    "",
    " # Safety",
    "",
    " The kernel must stay within its buffers, and race with nothing that uses them. Shared virtual memory must",
    " outlive it, any `Unchecked` argument must fit, and `self` must be made from this module's program.",
];

pub fn write(code: &mut Code, kernels: &[Kernel], types: &mut Types<'_>) {
    let name = |kernel: &Kernel| {
        let wanted = camel_case(&kernel.name);
        types.names.claim(&if types.names.is_free(&wanted) { wanted } else { wanted + "Kernel" })
    };
    let launchers: Vec<String> = kernels.iter().map(name).collect();
    let mut described = Vec::new();
    for (kernel, launcher) in kernels.iter().zip(&launchers) {
        let arguments = types.names.claim(&format!("{launcher}Args"));
        match &kernel.parameters {
            Ok(parameters) => {
                write_description(code, kernel, parameters, launcher);
                code.blank();
                code.nest(&format!("cl::__private::launcher! {{ {launcher}, {arguments};"), "}", |code| {
                    let fields = Fields::new(parameters, types);
                    fields.write(code, &arguments, &kernel.name);
                    write_launcher(code, launcher, &arguments, &fields);
                });
                described.push(format!("{launcher}::INFO"));
            }
            Err(why) => {
                let message = format!("the kernel `{}` has no bindings: its signature {why}", kernel.name);
                code.left_out(&[launcher, &arguments], &message, why);
            }
        }
    }
    code.blank();
    emit!(code, "/// The program's kernels, but for any whose signature is left out.");
    code.list("pub const KERNELS: &[cl::info::KernelInfo] = &[", &described, "];");
}

fn write_description(code: &mut Code, kernel: &Kernel, parameters: &[Parameter], launcher: &str) {
    code.blank();
    code.doc(&kernel.doc, format_args!("The kernel `{}`.", kernel.name));
    emit!(code, "#[derive(Debug)]");
    code.block(&format!("pub struct {launcher}"), |code| emit!(code, "launcher: cl::__private::Launcher,"));
    code.blank();
    code.block(&format!("impl {launcher}"), |code| {
        let work_group_size = match kernel.work_group_size {
            Ok(None) => "Any".into(),
            Ok(Some(size)) => format!("Required({size:?})"),
            Err(_) => "Open".into(),
        };
        emit!(code, "/// The kernel's name and signature.");
        code.nest("pub const INFO: cl::info::KernelInfo = {", "};", |code| {
            emit!(code, "use cl::info::*;");
            let open = format!("KernelInfo::new({:?}, WorkGroupSize::{work_group_size}, &[", kernel.name);
            code.list(&open, &parameters.iter().map(describe).collect::<Vec<_>>(), "])");
        });
    });
}

fn describe(Parameter { name, type_name, space, access, passing, .. }: &Parameter) -> String {
    let space = match space {
        AddressSpace::Global | AddressSpace::Generic => "Global",
        AddressSpace::Constant => "Constant",
        AddressSpace::Local => "Local",
        AddressSpace::Private => "Private",
    };
    let access = match access {
        None => "ByValue",
        Some(Access::ReadOnly) => "ReadOnly",
        Some(Access::WriteOnly) => "WriteOnly",
        Some(Access::ReadWrite) => "ReadWrite",
    };
    let info = format!("ArgumentInfo::new({name:?}, {type_name:?}, AddressSpace::{space}, Access::{access})");
    match passing.unknown() {
        Some(Unknown::Macro(cause)) => format!("{info}.depending_on({cause:?})"),
        _ => info,
    }
}

/// The fields of a kernel's struct of arguments.
struct Fields<'i> {
    parameters: &'i [Parameter],
    names: Vec<String>,
    types: Vec<String>,
}

impl<'i> Fields<'i> {
    fn new(parameters: &'i [Parameter], types: &Types<'_>) -> Self {
        let rust_type = |parameter: &Parameter| match &parameter.passing {
            passing if passing.unknown().is_some() => "cl::launch::Unchecked<'a>".into(),
            Passing::Value(ty) => types.spell(ty),
            Passing::Pointer(ty) if parameter.space == AddressSpace::Local => {
                format!("cl::launch::Local<{}>", types.spell(ty))
            }
            Passing::Pointer(Type::Void) => "&'a dyn cl::launch::AnyMemory".into(),
            Passing::Pointer(ty) => format!("&'a dyn cl::launch::Memory<{}>", types.spell(ty)),
            Passing::Image => "&'a cl::opencl3::memory::Image".into(),
            Passing::Sampler => "&'a cl::opencl3::memory::Sampler".into(),
            Passing::Pipe => "&'a cl::opencl3::memory::Pipe".into(),
            Passing::Queue => "&'a cl::opencl3::command_queue::CommandQueue".into(),
        };
        let names = Names::default().claim_all(parameters.iter().map(|parameter| parameter.name.as_str()), verbatim);
        Self { parameters, names, types: parameters.iter().map(rust_type).collect() }
    }

    fn borrow(&self) -> bool {
        self.types.iter().any(|ty| ty.contains("'a"))
    }

    fn write(&self, code: &mut Code, name: &str, kernel: &str) {
        emit!(code, "/// The arguments of the kernel `{kernel}`.");
        emit!(code, "#[derive(Clone, Copy)]");
        allow_capitals(code, self.names.iter());
        code.block(&format!("pub struct {name}{}", if self.borrow() { "<'a>" } else { "" }), |code| {
            for ((parameter, name), ty) in self.parameters.iter().zip(&self.names).zip(&self.types) {
                code.doc(&parameter.doc, format_args!("`{}`", declaration(parameter)));
                if let Some(why) = parameter.passing.unknown() {
                    let note = format!("the type of `{}` {why}; it takes an `Unchecked` argument", parameter.name);
                    emit!(code, "#[deprecated = {note:?}]");
                }
                emit!(code, "pub {name}: {ty},");
            }
        });
    }
}

/// The parameter in OpenCL C.
fn declaration(Parameter { name, type_name, space, access, passing, .. }: &Parameter) -> String {
    match (passing, access) {
        (Passing::Image | Passing::Pipe, Some(access)) => format!("{} {type_name} {name}", access.name()),
        (_, Some(Access::ReadOnly)) if *space != AddressSpace::Constant => {
            format!("{} const {type_name} {name}", space.name())
        }
        (_, Some(_)) => format!("{} {type_name} {name}", space.name()),
        (_, None) => format!("{type_name} {name}"),
    }
}

fn write_launcher(code: &mut Code, launcher: &str, arguments: &str, fields: &Fields<'_>) {
    let result = |ty| format!(") -> ::core::result::Result<{ty}, cl::launch::LaunchError>");
    code.blank();
    code.block(&format!("impl {launcher}"), |code| {
        emit!(code, "/// Creates the kernel. `program` is this module's, built.");
        code.function("pub fn new(", &["program: &cl::opencl3::program::Program".into()], &result("Self"), |code| {
            emit!(code, "cl::__private::Launcher::new(program, &Self::INFO).map(|launcher| Self {{ launcher }})");
        });
        code.blank();
        emit!(code, "/// The kernel object, for queries.");
        code.block("pub fn kernel(&self) -> &cl::opencl3::kernel::Kernel", |code| {
            emit!(code, "self.launcher.kernel()")
        });
        code.blank();
        emit!(code, "/// Enqueues the kernel, and returns the event of its completion.");
        for line in SAFETY {
            emit!(code, "///{line}");
        }
        if fields.parameters.iter().any(|parameter| parameter.passing.unknown().is_some()) {
            emit!(code, "#[allow(deprecated)]");
        }
        let parameters = [
            "&self".into(),
            "queue: &cl::opencl3::command_queue::CommandQueue".into(),
            format!("range: cl::launch::NdRange<'_, {DIMENSIONS}>"),
            format!(
                "{}args: {arguments}{}",
                if fields.names.is_empty() { "_" } else { "" },
                if fields.borrow() { "<'_>" } else { "" }
            ),
        ];
        let open = format!("pub unsafe fn launch<const {DIMENSIONS}: usize>(");
        code.function(&open, &parameters, &result("cl::opencl3::event::Event"), |code| {
            let raw = |(name, ty): (&String, &String)| {
                format!("cl::__private::raw({}args.{name})", if ty.starts_with('&') { "" } else { "&" })
            };
            code.list("let args = [", &fields.names.iter().zip(&fields.types).map(raw).collect::<Vec<_>>(), "];");
            emit!(code, "// SAFETY: the arguments have the kernel's types, and the caller answers for the rest.");
            emit!(code, "unsafe {{ self.launcher.launch(queue, &range, &args) }}");
        });
    });
}
