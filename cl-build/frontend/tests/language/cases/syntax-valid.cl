struct __attribute__((packed)) a { char c; int i __attribute__((aligned(2))); };
typedef struct { int x; } __attribute__((aligned(16))) b;
typedef float vec __attribute__((ext_vector_type(4)));
enum __attribute__((packed)) e { E0, E1 __attribute__((deprecated)) = 4, };
enum fixed : uchar { F0 };
struct anonymous { union { int i; float f; }; struct { int x, y }; ; };
static inline __attribute__((always_inline, const)) int one(void) { return 1; }
__attribute__((unknown_to_all(1, "two", 3), noinline)) int two() { return 2; }
;
long unsigned typedef wide;
typedef int handler(int);
handler twice;
int twice(int x) { return 2 * x; }
float (pick)(global const float (*rows)[4], int r) { return rows[r][1]; };
int first(int a[static const 2], int[], int (*)[2]);
int old_style(x, y) float x; int y; { return x + y; }
_Static_assert(sizeof(wide) == 8, "wide" " enough");
typedef float4 colour;
typedef int shadowed;
#define UNROLL _Pragma("unroll")

__attribute__((vec_type_hint(float4))) kernel __attribute__(()) void __attribute__((reqd_work_group_size(8, 1, 1)))
attributes(global int *restrict o, int n __attribute__((unused))) {
    local int t[8] __attribute__((aligned(32)));
    _Alignas(16) int aligned;
    [[maybe_unused]] [[gnu::aligned(4)]] int spare;
    __attribute__((opencl_unroll_hint(2))) for (int i = 0; i < 2; i++) t[i] = i;
    UNROLL for (int i = 0; i < 2; i++) o[i] = t[i] + ((vec)(1)).x;
    if (n)
#pragma unroll 4
        while (n--) o[n]++;
    switch (n) { case 1 ... 3: __attribute__((fallthrough)); default: ; }
}

void kernel declarators(float global *const o, int unsigned n) {
    int a[2] = {1, 2,}, *p = a, (b) = 1[a];;
    wide w = sizeof(int[3]) + sizeof b + sizeof (a)[0] + sizeof (int){1} + __alignof__(int);
    b = b+++*p - -b;
    o[0] = pick((global float (*)[4])o, 0) + ({ int t = b; t * t; }) + (n ?: w);
    printf("%d" "\n", b);
    __typeof__(b) c = _Generic(b, float: 1.0f, int: 2, default: 3);
    __extension__ int d = __extension__ 1;
    struct a old = { c: 1 }, ranges[4] = { [0 ... 2].i = 1, [3] { 2 } };
    { shadowed shadowed = 1; shadowed *= 2; }
    shadowed * pointer;
    { int pipe = 1, uint = 2, asm = 3, typeof = 4; b = uint * pipe * (asm) - typeof; }
    { __label__ again; again: if (b--) goto again; }
    { __label__ again; again: ; }
shadowed:
    b = 0b11 + 0x1p4f + 1e+3 + .5f + 1.F + 07u + 1uL + 'a' + '\n' + '\x41' + '\101';
}

kernel void vector_literals(global float4 *o, float a, float b) {
    float s = (float)(a, b);
    float4 splat = (float4)((a, b));
    float4 mixed = (colour)((float2)(a, b), 1, s);
    float y = (float4)(a, b, a, b).y + (float4)(a).z + (float)(mixed).x;
    float4 plain = (float4)a + (float4){a, b, 0, 1} + (float4)(float)1 + (__typeof__(splat))(1, 2, 3, 4);
    o[1] = (const float4)(mixed.xyz, 1.0f);
}

kernel void gnu_keywords(global uint *o) {
    uint lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane)); //? NVIDIA's compiler has the plain keyword
    __asm__("" : [out] "+r"(o[0]) : "r"(lane) : "memory");
    typeof(lane) copy; //? likewise
    o[0] = __builtin_popcount(lane) + __builtin_types_compatible_p(int, uint) + __builtin_astype(1.0f, uint);
}
