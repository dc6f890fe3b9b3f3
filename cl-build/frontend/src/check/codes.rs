//! What the type checker reports.

crate::diagnostic::codes! {
    /// A name is used that nothing before it declares.
    ///
    /// OpenCL C has no implicit declarations, and no C library. If the host passes the name as a macro when it builds
    /// the program, declare it with `runtime_define`. If only some drivers have it, enable the vendor's extension or
    /// declare the name for checking.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *out) { out[get_globl_id(0)] = 1; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *out) { out[get_global_id(0)] = 1; }
    /// ```
    error UNDECLARED_NAME = "undeclared-name";

    /// The program uses something that the language version or the profile does not have.
    ///
    /// The message names the version, extension or feature that brings it. An extension or a feature has a macro of its
    /// own name, so a program can test for it.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *out) { out[0] = work_group_reduce_add(1); }
    /// ```
    ///
    /// ```cl,right,CL2.0
    /// kernel void k(global int *out) { out[0] = work_group_reduce_add(1); }
    /// ```
    error UNAVAILABLE = "unavailable";

    /// A name, a tag, a member, a label or a case is defined twice, or is declared again as something else.
    ///
    /// A header that is included twice needs a guard or `#pragma once`. Two functions can share a name only if they are
    /// `__attribute__((overloadable))`.
    ///
    /// ```cl,wrong
    /// float twice(float x);
    /// int twice(int x) { return 2 * x; }
    /// ```
    ///
    /// ```cl,right
    /// int twice(int x);
    /// int twice(int x) { return 2 * x; }
    /// ```
    error REDEFINITION = "redefinition";

    /// A value cannot be converted to the type that is needed.
    ///
    /// Numbers convert to one another, and a scalar to a vector. Nothing else does: a vector needs a `convert_`
    /// function, and an integer and a pointer need a cast.
    ///
    /// ```cl,wrong
    /// kernel void k(global float4 *out, int4 n) { out[0] = n; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float4 *out, int4 n) { out[0] = convert_float4(n); }
    /// ```
    error TYPE_MISMATCH = "type-mismatch";

    /// A pointer into one address space is used as a pointer into another.
    ///
    /// A pointer that names no space is `__private` before OpenCL C 2.0. Where generic pointers exist, it can point
    /// anywhere but to `__constant` memory. String literals are `__constant`. No cast changes any of this.
    ///
    /// ```cl,wrong
    /// kernel void k(global char *out) { const char *name = "abc"; out[0] = name[0]; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global char *out) { constant char *name = "abc"; out[0] = name[0]; }
    /// ```
    error ADDRESS_SPACE = "address-space";

    /// An operator does not take operands of these types.
    ///
    /// Two vectors must have the same type. A scalar is converted to a vector's lanes only if it does not rank above
    /// them, and a literal has a type like any other value: `2` is an `int`, and `0.5` is a `double` wherever doubles
    /// exist.
    ///
    /// ```cl,wrong
    /// kernel void k(global float4 *v) { v[0] = v[0] * 0.5; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float4 *v) { v[0] = v[0] * 0.5f; }
    /// ```
    error INVALID_OPERANDS = "invalid-operands";

    /// A cast or an `as_` function is asked for a conversion that it cannot do.
    ///
    /// No cast turns one vector type into another, or a vector into a scalar. `convert_` functions convert values, and
    /// `as_` functions keep the bits of a type of the same size.
    ///
    /// ```cl,wrong
    /// kernel void k(global float4 *out, int4 n) { out[0] = (float4)n; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float4 *out, int4 n) { out[0] = convert_float4(n); }
    /// ```
    error INVALID_CAST = "invalid-cast";

    /// Something is assigned, incremented or decremented that cannot change.
    ///
    /// That is a value that is no object, an array, anything `const` or `__constant`, a swizzle that names a lane
    /// twice, a variable that a block has captured, or an object of an atomic or opaque type.
    ///
    /// ```cl,wrong
    /// kernel void k(const global int *v) { v[0] = 1; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *v) { v[0] = 1; }
    /// ```
    error NOT_ASSIGNABLE = "not-assignable";

    /// A type has no member of this name.
    ///
    /// ```cl,wrong
    /// typedef struct { float mass; } body;
    /// kernel void k(global body *b) { b->mas = 1; }
    /// ```
    ///
    /// ```cl,right
    /// typedef struct { float mass; } body;
    /// kernel void k(global body *b) { b->mass = 1; }
    /// ```
    error NO_SUCH_MEMBER = "no-such-member";

    /// A swizzle names lanes that the vector does not have.
    ///
    /// Lanes are named by `xyzw`, by `rgba`, or by `s` and hexadecimal digits, and halves by `lo`, `hi`, `even` and
    /// `odd`. The result must have 1, 2, 3, 4, 8 or 16 lanes.
    ///
    /// ```cl,wrong
    /// kernel void k(global float2 *v) { v[0].z = 1; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float2 *v) { v[0].y = 1; }
    /// ```
    error SWIZZLE = "swizzle";

    /// A vector literal has too many or too few lanes.
    ///
    /// It takes one scalar, which fills every lane, or scalars and smaller vectors that make up exactly its length. A
    /// list in braces always needs every lane.
    ///
    /// ```cl,wrong
    /// kernel void k(global float4 *v) { v[0] = (float4)(1, 2, 3); }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float4 *v) { v[0] = (float4)(1, 2, 3, 0); }
    /// ```
    error VECTOR_LITERAL = "vector-literal";

    /// A call has more or fewer arguments than the function has parameters.
    ///
    /// ```cl,wrong
    /// int sum(int a, int b) { return a + b; }
    /// kernel void k(global int *v) { v[0] = sum(1); }
    /// ```
    ///
    /// ```cl,right
    /// int sum(int a, int b) { return a + b; }
    /// kernel void k(global int *v) { v[0] = sum(1, 2); }
    /// ```
    error ARGUMENT_COUNT = "argument-count";

    /// No form of an overloaded function takes these arguments.
    ///
    /// The message lists the nearest forms. Look for a vector of another type or width, a pointer into another address
    /// space, or an image with the wrong access qualifier: one without a qualifier is `__read_only`.
    ///
    /// ```cl,wrong
    /// kernel void k(image2d_t image) { write_imagef(image, (int2)(0), (float4)(1)); }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(write_only image2d_t image) { write_imagef(image, (int2)(0), (float4)(1)); }
    /// ```
    error NO_MATCHING_FUNCTION = "no-matching-function";

    /// Several forms of an overloaded function fit the arguments equally well.
    ///
    /// Most builtins take arguments of one type. With a mixture, or with a type that the function does not have, no
    /// form is best. A literal without a suffix is the usual cause.
    ///
    /// ```cl,wrong
    /// kernel void k(global float *v) { v[0] = clamp(v[0], 0.0f, 1); }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float *v) { v[0] = clamp(v[0], 0.0f, 1.0f); }
    /// ```
    error AMBIGUOUS_CALL = "ambiguous-call";

    /// Something that must be known at compile time is not.
    ///
    /// That holds for the length of an array, a case, an enumerator, a designator, and the initialiser of a variable
    /// that is `__constant`, `static` or at program scope. A call is never a constant, not even of a builtin.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *v, int n) { int copy[n]; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *v, int n) { int copy[16]; }
    /// ```
    error NOT_CONSTANT = "not-constant";

    /// A number, a character or a string is malformed.
    ///
    /// ```cl,wrong
    /// kernel void k(global float *v) { v[0] = 1f; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global float *v) { v[0] = 1.0f; }
    /// ```
    error INVALID_LITERAL = "invalid-literal";

    /// A type is used whose size is not known here: `void`, an array without a length, or a structure, union or
    /// enumeration that is declared and not yet defined.
    ///
    /// ```cl,wrong
    /// struct body;
    /// kernel void k(global struct body *b) { b->mass = 1; }
    /// ```
    ///
    /// ```cl,right
    /// struct body { float mass; };
    /// kernel void k(global struct body *b) { b->mass = 1; }
    /// ```
    error INCOMPLETE_TYPE = "incomplete-type";

    /// A declaration asks for a type that cannot exist, or has a specifier that does not apply to it.
    ///
    /// ```cl,wrong
    /// float origin(void)[3];
    /// ```
    ///
    /// ```cl,right
    /// float3 origin(void);
    /// ```
    error INVALID_TYPE = "invalid-type";

    /// The program uses a part of C that OpenCL C leaves out: pointers to functions, variadic functions, bit-fields,
    /// `auto`, `register`, or a function called `main`.
    ///
    /// ```cl,wrong
    /// struct flags { int on : 1; };
    /// ```
    ///
    /// ```cl,right
    /// struct flags { uchar on; };
    /// ```
    error UNSUPPORTED_C = "unsupported-c";

    /// An object is declared in an address space that it cannot be in.
    ///
    /// | Where | Address spaces |
    /// |---|---|
    /// | program scope, `static`, `extern` | `__constant`; also `__global` in 2.0, and in 3.0 with its feature |
    /// | the outermost block of a kernel | `__private`, `__local`, `__constant` |
    /// | other blocks, parameters | `__private` |
    /// | members, results | none |
    ///
    /// ```cl,wrong
    /// const float weights[2] = {0.25f, 0.75f};
    /// ```
    ///
    /// ```cl,right
    /// constant float weights[2] = {0.25f, 0.75f};
    /// ```
    error VARIABLE_PLACEMENT = "variable-placement";

    /// A kernel has a signature that the host cannot call.
    ///
    /// A kernel returns `void` and is not `static`. Its pointers point to `__global`, `__constant` or `__local` memory.
    /// It takes no `bool`, `size_t`, `ptrdiff_t`, `intptr_t`, `uintptr_t` or `event_t`, alone or in a structure. Before
    /// OpenCL C 2.0 it takes no pointer to a pointer, and no structure that holds one.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *v, size_t n) {}
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *v, ulong n) {}
    /// ```
    error KERNEL_SIGNATURE = "kernel-signature";

    /// An image, a sampler, a pipe, an event or a block is declared where it cannot be, or an access qualifier is
    /// misplaced.
    ///
    /// Images and pipes exist only as parameters. There are no arrays of, pointers to or members of images, samplers,
    /// pipes and blocks, and no function returns one.
    ///
    /// ```cl,wrong
    /// struct input { image2d_t image; };
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(image2d_t image) {}
    /// ```
    error OPAQUE_TYPE = "opaque-type";

    /// A `half` is used as a number although `cl_khr_fp16` is not enabled.
    ///
    /// Without the pragma, `half` is only a format in memory, which `vload_half` and `vstore_half` read and write. They
    /// work on every device.
    ///
    /// ```cl,wrong
    /// kernel void k(global half *in, global float *out) { out[0] = in[0]; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global half *in, global float *out) { out[0] = vload_half(0, in); }
    /// ```
    error HALF = "half";

    /// An initialiser is missing, is not allowed, or does not have the shape of its object.
    ///
    /// A `__constant` variable and a block must have one. A `__local` variable cannot, since the whole work-group
    /// shares it.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *v) { local int sum = 0; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *v) { local int sum; if (get_local_id(0) == 0) sum = 0; }
    /// ```
    error INVALID_INITIALIZER = "invalid-initializer";

    /// A `break`, `continue`, `case`, `default` or `goto` has nothing to belong to.
    ///
    /// ```cl,wrong
    /// kernel void k(global int *v) { if (v[0]) break; }
    /// ```
    ///
    /// ```cl,right
    /// kernel void k(global int *v) { if (v[0]) return; }
    /// ```
    error JUMP = "jump";

    /// An attribute has the wrong arguments, or stands on the wrong kind of declaration.
    ///
    /// ```cl,wrong
    /// kernel __attribute__((reqd_work_group_size(64))) void k(global int *v) {}
    /// ```
    ///
    /// ```cl,right
    /// kernel __attribute__((reqd_work_group_size(64, 1, 1))) void k(global int *v) {}
    /// ```
    error INVALID_ATTRIBUTE = "invalid-attribute";

    /// The condition of a `_Static_assert` is false.
    ///
    /// ```cl,wrong
    /// _Static_assert(sizeof(float3) == 12, "three floats");
    /// ```
    ///
    /// ```cl,right
    /// _Static_assert(sizeof(float3) == 16, "as large as float4");
    /// ```
    error STATIC_ASSERTION = "static-assertion";

    /// A kernel reaches a function that is declared and never defined.
    ///
    /// A driver finds this only when it links, and then cannot say where the call is. If the function comes from
    /// another program through `clLinkProgram`, declare its name for checking.
    ///
    /// ```cl,wrong
    /// float falloff(float d);
    /// kernel void k(global float *v) { v[0] = falloff(v[0]); }
    /// ```
    ///
    /// ```cl,right
    /// float falloff(float d) { return 1 / d; }
    /// kernel void k(global float *v) { v[0] = falloff(v[0]); }
    /// ```
    error UNDEFINED_FUNCTION = "undefined-function";
}
