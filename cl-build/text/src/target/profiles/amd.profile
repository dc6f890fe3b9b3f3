cl-build-profile 1
name = amd
description = AMD's ROCm driver, which reports OpenCL C 2.0
source = Macros: clang 19 with -target amdgcn-amd-amdhsa -mcpu=gfx1030, but for those that name one processor.
source = Extensions: published clinfo listings of drivers 3137 to 3602.
source = Limits: github.com/ROCm/legacy-rocm-build/issues/1215 and 406. That of constant memory grows with the card's.
source = Public reports, not reproduced: groups of 1,024 run if `reqd_work_group_size` asks, although the device
source = reports 256, and recent releases refuse a pointer to another type without a cast.

versions = 1.0 1.1 1.2 2.0
local-memory = 65536
constant-arguments = 8
parameter-bytes = 1024
work-group-size = 1024

extensions = cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
extensions = cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics
extensions = cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_fp64 cl_khr_fp16 cl_khr_3d_image_writes
extensions = cl_khr_depth_images cl_amd_media_ops cl_amd_media_ops2 cl_clang_storage_class_specifiers
features = __opencl_c_int64
unannounced = __opencl_c_images
define = __AMD__ 1
define = __AMDGCN__ 1
define = __AMDGPU__ 1
define = __AMDGCN_WAVEFRONT_SIZE 32
define = __AMDGCN_WAVEFRONT_SIZE__ 32
define = __clang__ 1
define = __clang_major__ 19
define = __clang_minor__ 1
define = __llvm__ 1
define = FP_FAST_FMA 1
define = FP_FAST_FMAF 1
defects = incompatible-pointers

[2.0]
extensions = cl_khr_subgroups
features = __opencl_c_images __opencl_c_read_write_images __opencl_c_generic_address_space __opencl_c_pipes
features = __opencl_c_program_scope_global_variables __opencl_c_device_enqueue
features = __opencl_c_work_group_collective_functions __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst
features = __opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices
