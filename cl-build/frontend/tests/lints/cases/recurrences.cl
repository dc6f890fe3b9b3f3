//=
#define X4(s) s s s s
#define X64(s) X4(X4(X4(s)))
#define X1024(s) X4(X4(X64(s)))
#define STEP a = b * a + b; b = a * b + a;
#define BEGIN(name, T) __kernel void name(__global T *v) { T a = v[0], b = v[1], c = v[2];
#define LOOP for (int turn = 0; turn < 64; turn++)
#define END v[0] = a + b; }
void advance(int *a, int *b) { *a = *b * *a + *b; *b = *a * *b + *a; }
int mixed(int x, int y) { return x * y + y; }
__attribute__((noinline)) void apart(int *p, int *q) { int a = *p, b = *q; X4(STEP) *p = a; *q = b; }

BEGIN(at_threshold, int) LOOP { X64(STEP) } END //~ integer-recurrence: 128 dependent integer multiply-adds
BEGIN(compound, ulong) LOOP { X64(a += a * b; b += a * b;) } END //~ integer-recurrence
BEGIN(products, int) LOOP { X4(X64(a = a * b; b = a * b;)) } END //~ integer-recurrence: 512 dependent integer multiplications
BEGIN(sums, int) LOOP { X1024(a += b; b += a;) } END //~ integer-recurrence: 2048 dependent integer additions
BEGIN(by_pointer, int) LOOP { X64(advance(&a, &b);) } END //~ integer-recurrence
BEGIN(by_value, int) LOOP { X64(a = mixed(a, b); b = mixed(b, a);) } END //~ integer-recurrence
BEGIN(in_array, int) int s[2] = {a, b}; LOOP { X64(advance(&s[0], &s[1]);) } a = s[0]; END //~ integer-recurrence
BEGIN(in_branch, int) while (c--) if (v[c]) { X64(STEP) } END //~ integer-recurrence
BEGIN(unrolled, int) LOOP {
#pragma unroll
    for (int i = 0; i < 128; i++) { STEP } //~ integer-recurrence: 256 dependent
} END

BEGIN(shorter, int) LOOP { X4(X4(STEP STEP)) } END
BEGIN(no_loop, int) X1024(STEP) END
BEGIN(floats, float) LOOP { X1024(STEP STEP) } END
BEGIN(vectors, int4) LOOP { X1024(STEP) } END
BEGIN(hash, uint) LOOP { X1024(a += b; b = rotate(b, 7u) ^ a;) } END
BEGIN(interrupted, int) LOOP { X64(X4(STEP) a ^= c; b ^= c;) } END
BEGIN(fresh, int) LOOP { a = v[turn]; b = v[turn + 1]; X4(X64(STEP)) v[turn] = a; } END
BEGIN(squares, int) LOOP { X1024(a = a * a + c;) } END
BEGIN(horner, int) LOOP { X1024(a = a * c + b;) } END
BEGIN(generator, uint) LOOP { X1024(a = a * 1664525 + 1013904223;) } END
BEGIN(not_inlined, int) LOOP { X64(apart(&a, &b);) } END
BEGIN(rolled, int) LOOP {
#pragma unroll 1
    for (int i = 0; i < 2048; i++) { STEP }
} END

//= nvidia
#define X8(s) s s s s s s s s
__kernel void churn(__global int *v) {
    int a = v[0], b = v[1];
    while (v[2]--) { X8(X8(a = b * a + b; b = a * b + a;)) } //~ integer-recurrence
    while (v[2]--) { X8(X8(X8(X8(a = b * a + b; b = a * b + a;)))) } //! integer-recurrence
    v[0] = a + b;
}

//=
#define X16(s) s s s s s s s s s s s s s s s s
#define TWICE(x) (x) + (x)
void repeated(float x) {
    X16(X16(X16(x *= 0.5f;)))
    X16(X16(X16(X16(x *= 0.5f;)))) //~ runaway-expansion: `X16` expands to 262144 tokens
    x = TWICE(TWICE(x));
}
