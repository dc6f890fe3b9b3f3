// What a profile's driver is known to refuse is an error under it, whatever the lint's level.

//= nvidia
#define TRACE(...) //! variadic-macro
float mix(float a, float b, float t) { return t; } //! redefined-builtin
inline int offered(int x) { return x; }
__kernel void fits(void) { __local char tile[49152]; tile[0] = offered(0); }
__kernel void over(void) { __local char tile[49153]; tile[0] = 0; } //! memory-limit: allows 49152
__kernel __attribute__((reqd_work_group_size(64, 32, 1))) void crowd(void) {} //! memory-limit: 2048 work-items

//= nvidia -cl-opt-disable
inline int offered(int x) { return x; } //! inline-without-static
__kernel void k(__global int *v) { v[0] = offered(v[0]); }

//= nvidia CL2.0
__kernel void drain(__read_only pipe int queue, __global int *o) { read_pipe(queue, o); } //! unavailable

//= nvidia CL3.0
#define TRACE(...)
__kernel void k(__global int *o) {
#ifdef __opencl_c_subgroups
    o[0] = sub_group_reduce_add(o[1]);
#endif
#ifdef __NV_CL_C_VERSION
    o[0] = warp_sise; //! undeclared-name
#endif
}

//= amd
float mix(float a, float b, float t) { return t; } //~ redefined-builtin

//= pocl
__constant int SEED = 4; //! invisible-character
#define UNUSED(x) x //~ invisible-character
float clamp(float x, float low, float high) { return x; } //! redefined-builtin
__kernel void dot(void) {} //~ redefined-builtin

//= rusticl
int reached(int n) { return n ? reached(n - 1) + reached(n - 2) : 1; } //! recursion
int unreached(int n) { return n ? unreached(n - 1) : 0; } //~ recursion
__kernel void k(__global ulong *v) { v[0] = reached(v[0]) * 0x9e3779b97f4a7c15ULL / v[1]; } //! long-long
__constant ulong TABLE[] = {1ULL};
ulong folded(ulong x) { x = 5ULL; return (x << 3ULL) + (ulong)(1ULL << 40); }
static ulong dropped(ulong x) { return x * 3ULL; }
void variable(ulong x) { long long y = x; } //! long-long

//= intel-cpu
void cast(__global float *f) { __global float4 *pixels = f; } //! incompatible-pointer

//= nvidia-cuda-3 CL1.0
__constant char FINE[] = "fine", ROWS[2][4] = {"a", "b"};
__constant char *__constant POINTER = "pointer"; //! string-literal: move it
__constant struct { char name[4]; __constant char *text; } ENTRY = {"id",
    "text"}; //! string-literal: initialise a pointer
__kernel void k(__global char *o) {
    o[0] = FINE[0] + sizeof "measured";
    o[1] = "indexed"[o[0]]; //! string-literal: move it
    char copy[] = "copied"; //! string-literal: keep the text
}

//= nvidia-378 CL2.0
void put(int *p, int v) { *p = v; }
__kernel void total(__global int *o) { put(o, work_group_reduce_add(o[get_global_id(0)])); }
#define ENQUEUE(flags, block) enqueue_kernel(get_default_queue(), flags, ndrange_1D(1), block)
void spawn(__global int *o) { ENQUEUE(CLK_ENQUEUE_FLAGS_NO_WAIT, ^{ o[0] = 1; }); }
__kernel void nested(__global int *o) {
    void (^stage)(void) = ^{ spawn(o); }; //~ nested-enqueue: from an enqueued kernel
    ENQUEUE(CLK_ENQUEUE_FLAGS_NO_WAIT, stage);
    ENQUEUE(CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ^{ o[0] = 2; }); //~ nested-enqueue: WAIT_WORK_GROUP
}

//= nvidia-378 CL2.0
__kernel void claim(__global atomic_flag *taken) { atomic_flag_test_and_set(taken); } //! unavailable
__kernel void plane(void) { size_t size[2] = {8, 8}; ndrange_2D(size); } //! unavailable
