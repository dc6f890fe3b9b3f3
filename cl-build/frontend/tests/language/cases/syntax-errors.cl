// Each mistake is reported once, and what follows it is still checked.
void semicolon(global float *o) {
    int i = get_global_id(0) //~ syntax: expected `;`
    o[i] = 2.0f * o[i] //~~ syntax: expected `;`

    // and the offset
    i = 1;
}
struct particle {
    float mass;
} //~ syntax: expected `;`
float mass(struct particle p) { return p.mass; }
void operand(int x) { int y = x + ; y++; } //~ syntax: expected an expression
void paren(int x) { if (x > (1 + 2) { x++; } else { x--; } } //~ syntax: expected `)`
void bracket(global int *o) { o[1 = 2; } //~ syntax: expected `]`
void head(int x) { for (int i = 0; i < x i++) { x += i; } } //~ syntax: expected `;`
void stray_else(int x) { else x++; } //~ syntax: found the keyword `else`
void lacks_while(int x) { do { x++; } (x); } //~ syntax: expected `while`
void parameters(int x, , int y) { x = y; } //~ syntax: expected a parameter
void caller(void) { parameters(1, 2); }
struct damaged { int a b; int c; }; //~ syntax: expected `;`
int reads(struct damaged d) { return d.a + d.c; }
enum listed { A B }; //~ syntax: expected `,`
void list(void) { int a[2] = {1 2}; } //~ syntax: expected `}`
void type_as_value(int x) { x = uint + 1; } //~ syntax: expected an expression
void nested(void) { int inner(void) { return 1; } } //~ syntax: inside another
void two_types(void) { float int x; } //~ conflicting-specifiers
void two_signs(void) { signed unsigned x; } //~ conflicting-specifiers
void two_spaces(global local int *p) {} //~ conflicting-specifiers: second address space
static extern int two_classes(void); //~ conflicting-specifiers: second storage class
void hint(int x) { __attribute__((opencl_unroll_hint)) x++; } //~ syntax: loop must follow
void keyword(global int *o, int n) {
    int half = n / 2; //~ keyword-as-name: `half`
    o[0] = o[half]; //? the same mistake
    int local = 1; //~ keyword-as-name: `local`
}
void still_checked(float4 v) { v.q = 1; } //~ swizzle
