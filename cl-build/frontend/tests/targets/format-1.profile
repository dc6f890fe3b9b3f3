cl-build-profile 1
# Users have saved files like this one. It must open in every release, so it is never edited.
name = kept
description = A device = with # odd text
device = Some GPU
platform = Some Platform
driver = 1.2 (build 3)
source = The first source.
source = The second.

versions = 1.1 1.2 3.0
address-bits = 32
strict = no
local-memory = 16384
constant-memory = 65536
constant-arguments = 9
parameter-bytes = 4352
work-group-size = 512

extensions = cl_khr_fp64 cl_amd_media_ops
unannounced = __opencl_c_int64
missing = popcount
define = VENDOR 7
define = EMPTY
define = SQUARE(x) ((x) * (x))
undefine = NULL kernel_exec
defects = string-literal-in-function invisible-characters long-long inline-without-static integer-recurrences
defects = redefined-builtins half-functions recursion incompatible-pointers nested-enqueue

[1.1 1.2]
define = __OPENCL_VERSION__ 120
defects = variadic-macros

[3.0]
features = __opencl_c_generic_address_space
