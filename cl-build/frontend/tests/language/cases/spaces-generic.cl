// std: CL2.0 CL3.0
int calls;
global float table[4] = {1, 2};
global float *cursor = &table[1];
const int limit = 8;
static constant int fixed = 2;
local int tile; //~ variable-placement
int computed = calls; //~ not-constant
float first(const float *p) { return *p; }
float of_array(const float p[2]) { return *p; }
kernel void k(global float *g, local float *l, constant float *c, int n) {
    static int runs = 0;
    static local int wrong; //~ variable-placement
    float mine = 1, *p = n ? (float *)g : l;
    static float *escaping = &mine; //~ not-constant
    generic float *spelt = p;
    generic float object; //~ variable-placement
    global float *back = to_global(p);
    local float *other = to_global(p); //~ address-space
    to_local(c); //~ type-mismatch
    if (p == g || back == NULL) back = (global float *)p;
    back = p; //~ address-space: cast it
    *back = first(g) + first(l) + first(&mine) + (p - g) + of_array(&mine) + get_fence(p);
    of_array(g); //~ address-space
    first(c); //~ address-space
    p = (float *)c; //~ address-space
    n = g == l; //~ address-space
    const char *word = "abc"; //~ address-space
    global float **inner = &back; float **widened = inner; //~ address-space
    mine = fract(mine, p) + vload4(0, p).x + vload4(0, c).x;
}
kernel void unqualified(float *p) {} //~ kernel-signature
struct linked { global struct linked *next; };
kernel void shared_memory(global int *global *pointers, struct linked list) {}
