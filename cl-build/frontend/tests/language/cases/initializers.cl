typedef struct { float2 p; int id[2]; } item;
typedef struct { char name[4]; union { int i; float f; }; item inner; } outer;
constant item items[] = { { (float2)(1, 2), 3, 4 }, [2] = { .id[1] = 7, .p = {0, 1} } };
constant outer outers[] = { "abc", 1, 1.0f, 2, 3, { .f = 1, { 0 }, .name = "x" } };
constant char exact[3] = "abc", braced[] = { "abc" }, rows[2][3] = { "ab", "cd" };
constant float4 tint = (float4)(1.0f / 3, M_PI_F, -FLT_MAX, INFINITY);
constant float twice = 2 * INFINITY, limit = HUGE_VALF;
constant float missing = NAN; //? the specification makes `NAN` a constant
constant int *constant second = &items[1].id[0] + 1;
constant char *constant names[] = { "a", "b" };
constant float root = sqrt(2.0f); //~ not-constant
constant int bits[] = { 1,
                        as_int(1.0f) }; //~ not-constant
kernel void k(global float *o, int4 n) {
    item copy = items[2], zero = {0}, both[2] = { copy, zero }, excess = { 1, 2, 3, 4 };
    float4 v = { o[0], copy.p, 1 }, splats[2] = { 1, 2 }, none = {};
    int scalar = { 1 };
    float4 short_list = { 0 }; //~ vector-literal
    float4 other_lanes = { n.xy, 1, 2 }; //~ type-mismatch
    int array[2] = 1; //~ invalid-initializer
    int wide[4] = "abc"; //~ invalid-initializer
    int past[2] = { [2] = 1 }; //~ invalid-initializer
    int variable[2] = { [n.x] = 1 }; //~ not-constant
    item named = { .idd = 1 }; //~ no-such-member: did you mean `id`?
    item indexed = { [0] = 1 }; //~ invalid-initializer
    item number = 1; //~ type-mismatch
    item pointer = { 1, 2, o }; //~ type-mismatch
    outer deep = { "abc", 1, n }; //~ type-mismatch
}
