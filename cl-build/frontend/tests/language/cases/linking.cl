float missing(float x);
float unreached(float x);
float never_run(float x);
float later(float x);
float __attribute__((overloadable)) sin(float x);
float helper(float x) { return missing(x); } //~~ undefined-function: `missing`
float unused(float x) { return unreached(x); }
kernel void k(global float *o) {
    o[0] = helper(o[0]) + later(2) + sin(1.0f) + sizeof never_run(1);
    if (0) never_run(1);
    o[1] = sizeof(int) == 4 ? 1 : never_run(1);
}
float later(float x) { return x; }
