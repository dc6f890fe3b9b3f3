typedef struct { float4 pos; const int id; } body;
int __attribute__((overloadable)) which(int x) { return 1; }
float2 __attribute__((overloadable)) which(float x) { return 2; }
void clear(global float *p) { *p = 0; }
void f(const global body *b, body own, global float4 *o, float3 t, float16 m, int4 i, char4 c, short s, const global float *in) {
    float2 h = t.hi + t.odd + which(1.0f) + which(s);
    float4 v = h.xyxy + m.sAbCd + m.hi.even + o->wzyx;
    v.wx = m.lo.lo.lo; v.lo.y = m.SF; v.zyx += t; v[1] = 2;
    clear(in);
    o[0] = i ? o[1] : 2;
    which(1.0); //~ ambiguous-call
    which(v); //~ no-matching-function
    clear(); //~ argument-count
    clear(0, 1); //~ argument-count
    b[0].pos.x = 0; //~ not-assignable: `const`
    own = b[0]; //~ not-assignable: `const` member
    v.xx = h; //~ not-assignable: a lane twice
    (v + v).x = 1; //~ not-assignable
    b.pos; //~ invalid-operands: use `->`
    own->pos; //~ invalid-operands: use `.`
    own.position; //~ no-such-member: its members are `pos`, `id`
    s.x; //~ no-such-member
    t.w; //~ swizzle
    v.xg; //~ swizzle
    v.xyzwx; //~ swizzle
    &v.x; //~ invalid-operands
    v * 0.5; //~ invalid-operands: write `0.5f`
    c / 2; //~ invalid-operands: ranks above
    v + i; //~ invalid-operands: never converted
    v % 2; //~ invalid-operands: fmod
    v++; //~ invalid-operands
    c ? v : v; //~ invalid-operands: `int4`
    v.x ? 1 : 2; //~ invalid-operands
    v = i; //~ type-mismatch: convert_float4
    (float4)i; //~ invalid-cast: convert_float4
    (float4)(h, 1.0f); //~ vector-literal
    as_float4(h); //~ invalid-cast
    __builtin_astype(h, int); //~ invalid-cast
    as_float3(v).z + as_int(c) + convert_uchar3_sat_rte(t).z;
    pow(v.x, 2) + fmax(v.x, 0) + smoothstep(0, 1, v.x) + min(s + 0, 3) + native_sqrt(2) + ldexp(v, 2).w;
    pow(3.0, v.x); //~ ambiguous-call: float pow(float, float)
    sqrt(s); //~ ambiguous-call: float sqrt(float)
    abs(v.x); //~ ambiguous-call
    dot(v, t); //~ no-matching-function: float dot(float4, float4)
    printf(in); //~ address-space
    _Generic(s, int: 1); //~ type-mismatch
}
