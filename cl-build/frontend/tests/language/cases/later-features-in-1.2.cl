kernel void both(read_write image2d_t image) {} //~ unavailable: OpenCL C 2.0
kernel void block(void) { ^{ return; }(); } //~ unavailable: OpenCL C 2.0
kernel void generic_pointer(global int *p) { to_global(p); } //~ unavailable: OpenCL C 2.0
