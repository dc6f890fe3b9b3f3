enum mode { OFF = -1, ON, AUTO = ON + 2 };
int f(global int *o, uchar c, float4 v) {
    for (int i = 0; i < 4; i++) switch (c) {
        int scratch;
        default: continue;
        case 'a': if (o[0]) { case AUTO: scratch = 1; }
        case ON: switch (o[2]) { case ON: goto done; default: ; } break;
        case 4 ... 6: break;
        case 1.5f: break; //~ type-mismatch
        case c: break; //~ not-constant
    }
    switch (c) { case 4 ... 6: case 5: ; } //~ redefinition
    switch (c) { default: default: ; } //~ redefinition
    { done: ; }
    done: ; //~ redefinition
    goto dnoe; //~ jump: did you mean `done`?
    break; //~ jump
    switch (c) { case 1: continue; } //~ jump
    case 1: ; //~ jump
    switch (v.x) {} //~ type-mismatch
    if (any(v > 0.0f)) return v.x;
    if (v > 0.0f) {} //~ type-mismatch: `any` or `all`
    return; //~ type-mismatch: needs a value
    return o; //~ type-mismatch
    return v; //~ type-mismatch
}
void nothing(void) { return (void)0; }
void something(void) { return 1; } //~ type-mismatch
void unrolled(int n) {
    const int turns = 4;
#pragma unroll turns
    while (n--) {}
#pragma unroll n //~ not-constant
    while (n--) {}
#pragma unroll(FACTOR) //~ undeclared-name: runtime_define("FACTOR"
    for (;;) {}
}
