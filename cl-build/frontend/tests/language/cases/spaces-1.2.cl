constant int fixed = 1;
constant int *constant pointer = &fixed;
constant sampler_t nearest = CLK_FILTER_NEAREST;
const sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP;
sampler_t changing = 0; //~ variable-placement: `const` or `__constant`
constant sampler_t unset; //~ invalid-initializer
int counter; //~ variable-placement: must be `__constant`
const float weights[2] = {1, 2}; //~ variable-placement
global int shared_counter; //~ variable-placement
constant char *name = "abc"; //~ variable-placement: after the `*`
constant int empty; //~ invalid-initializer
struct member { global int n; }; //~ variable-placement
global int result(void); //~ variable-placement
void parameter(local int n); //~ variable-placement
void generic_pointer(generic int *p); //~ unavailable
float first(const float *p) { return *p; }
int length_of(const char *text) { return text[0]; }
void helper(void) {
    local int tile[4]; //~ variable-placement: only a kernel
    constant int limit = 1; //~ variable-placement: only a kernel
}
kernel void k(global float *g, local float *l, constant float *c, int n) {
    local int tile[4], *local cursor;
    constant int limit = 4;
    extern constant int elsewhere;
    float x = 1, array[limit];
    constant char *literal = "abc";
    const char *word = "abc"; //~ address-space: declare the pointer `__constant`
    length_of("abc"); //~ address-space: declare the pointer `__constant`
    first(&x) + first(array);
    first(g); //~ address-space
    g = l; //~ address-space
    g = (global float *)l; //~ address-space
    g = (global float *)NULL; //? some drivers define `NULL` as `0`
    g = NULL, l = 0;
    __typeof__(*g) *same = (__typeof__(g[0]) *)g;
    __typeof__(x) copy = x, *to_copy = &copy;
    __typeof__(*g) element; //~ variable-placement
    n = g == l; //~ address-space
    n = g - c; //~ address-space
    *(n ? g : l) = 1; //~ address-space
    float **pp; global float **gp = pp; //~ address-space
    c[0] = 1; //~ not-assignable: `__constant`
    global int mine; //~ variable-placement
    static constant int kept = 1; //~ unavailable
    local int zero = 0; //~ invalid-initializer
    constant int late = n; //~ not-constant
    if (n) { local int inner; } //~ variable-placement: outermost
}
