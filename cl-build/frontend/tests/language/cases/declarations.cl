struct later;
struct flexible { int n; int data[]; };
struct misplaced { int data[]; int n; }; //~ incomplete-type
struct itself { struct itself inner; }; //~ incomplete-type
struct bits { int on : 1; }; //~ unsupported-c: bit-fields
struct aligned { int n __attribute__((aligned(3))); }; //~ invalid-attribute
void variadic(int n, ...); //~ unsupported-c: variadic
int printf(constant const char *format, ...);
void callback(int (*f)(int)); //~ unsupported-c: pointers to functions
void nothing(void x); //~ invalid-type
void stored(static int x); //~ invalid-type
int array_result(void)[2]; //~ invalid-type
void by_value(struct later x) {} //~ incomplete-type
void f(int n, global struct later *p) {
    const int fixed = 4, size = n;
    int a[fixed], cast[(int)2.5f], empty[0];
    int folded[(int)(2.5f * 2)]; //? older compilers fold it
    int b[size]; //~ not-constant: variable-length
    int c[-1]; //~ invalid-type
    int d[1.5f]; //~ type-mismatch
    int e[]; //~ incomplete-type
    int huge[1L << 62]; //~ invalid-type: too large
    void v; //~ invalid-type
    struct later object; //~ incomplete-type
    register int r; //~ unsupported-c
    restrict int plain; //~ invalid-type
    n = sizeof(struct later); //~ incomplete-type
    p++; //~ incomplete-type
    p->member; //~ incomplete-type
    enum { RUN_TIME = n }; //~ not-constant
    n = 08; //~ invalid-literal: octal
    n = 1f; //~ invalid-literal: 1.0f
    n = 1.0e; //~ invalid-literal
    n = 0x1.8; //~ invalid-literal
    n = 12abc; //~ invalid-literal
    n = '\x100'; //~ invalid-literal
}
