struct stored { half h; };
kernel void storage(global half *h, constant half *c, global ushort *raw) {
    global half *next = h + 4;
    float4 v = vload_half4(0, next) + vload_half(1, c) + sizeof *h;
    vstore_half4_rte(v, 0, (global half *)raw);
    next = &h[2];
}
float loads(global half *h) { return h[1]; } //~ half: vload_half
void stores(global half *h) { h[1] = 1; } //~ half
void declares(void) { half h[2]; } //~ half
void takes(half h); //~ half
half gives(void); //~ half
float casts(float f) { return (half)f; } //~ half
float literal(void) { return 1.0h; } //~ half
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half computes(half h, half4 v) { return sqrt(h) * v.x + 1.0h; }
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
void again(void) { half h; } //~ half
