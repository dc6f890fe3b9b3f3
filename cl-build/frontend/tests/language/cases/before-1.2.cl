// std: CL1.0 CL1.1
static int bump(int x) { return x + 1; } //~ unavailable: OpenCL C 1.2
inline int fine(int x) { return !x && x; }
kernel void k(global float *o) {
    o[0] = !o[1]; //~ invalid-operands
    o[0] = o[1] && 1; //~ invalid-operands
    printf("text"); //~ unavailable: OpenCL C 1.2
}
