typedef size_t index_t;
typedef struct { int n; struct { bool flags[2]; } inner; } with_bool;
typedef struct { global int *data; } with_pointer;
typedef struct { float4 v; uchar bytes[3]; } plain;
kernel void fine(global index_t *o, ulong n, plain p, constant int *c, local void *l, global bool *b, sampler_t s) {}
kernel void calls(global index_t *o) { fine(o, 1, (plain){0}, 0, 0, 0, 0); }
kernel int returns(void) { return 1; } //~ kernel-signature: must return `void`
static kernel void hidden(void) {} //~ kernel-signature
kernel void a(size_t n) {} //~ kernel-signature: depends on the device
kernel void b(const index_t n) {} //~ kernel-signature
kernel void c(bool on) {} //~ kernel-signature
kernel void d(event_t event) {} //~ kernel-signature
kernel void e(int *p) {} //~ kernel-signature: must point to
kernel void f(global int *global *p) {} //~ kernel-signature: pointer to a pointer
kernel void g(with_bool value) {} //~ kernel-signature
kernel void h(with_pointer value) {} //~ kernel-signature
kernel void i(float values[4]) {} //~ kernel-signature
kernel constant int variable = 1; //~ invalid-type
kernel __attribute__((reqd_work_group_size(8, 8))) void j(void) {} //~ invalid-attribute
kernel __attribute__((reqd_work_group_size(8, 0, 1))) void l(void) {} //~ invalid-attribute
__attribute__((work_group_size_hint(8, 1, 1))) void m(void) {} //~ invalid-attribute: only a kernel
kernel __attribute__((vec_type_hint(plain))) void n(void) {} //~ invalid-attribute

typedef write_only image2d_t output;
kernel void images(image2d_t in, output out, sampler_t sampler) {
    write_imagef(out, (int2)(0), read_imagef(in, sampler, (float2)(0)));
    write_imagef(in, (int2)(0), (float4)(0)); //~ no-matching-function: __write_only image2d_t
    (in, sampler); //~ invalid-operands
    image2d_t copy; //~ opaque-type
    const sampler_t chosen = get_global_id(0);
    const sampler_t wide = 1L; //~ type-mismatch
    sampler_t samplers[2]; //~ opaque-type
    local sampler_t shared; //~ variable-placement
    local event_t event; //~ opaque-type
}
void pointer_to_image(image2d_t *image); //~ opaque-type
sampler_t make(void); //~ opaque-type
struct holder { image2d_t image; }; //~ opaque-type
void not_an_image(read_only global int *p); //~ opaque-type
void twice(read_only output image); //~ opaque-type
