//=
int routes(int n) { return n < 2 ? 1 : routes(n - 1) + routes(n - 2); } //~ recursion: calls itself
int odd(int n);
int even(int n) { return n == 0 || odd(n - 1); } //~ recursion: leads back
int odd(int n) { return n != 0 && even(n - 1); }
int measured(int n) { return sizeof(measured(n)); }

typedef struct { int count; int items[1]; } List;
typedef struct { int one[1]; int count; } Pair;
#define CHANNELS 3
int indices(List *list, Pair *pair, int4 lanes, int i) {
    int taps[CHANNELS] = {1, 2, 1}, grid[2][3];
    i += taps[3]; //~ index-out-of-bounds: index 3
    i += taps[-1]; //~ index-out-of-bounds: index -1
    i += grid[1][3]; //~ index-out-of-bounds
    i += grid[2][0]; //~ index-out-of-bounds
    i += lanes[4]; //~ index-out-of-bounds
    i += pair->one[1]; //~ index-out-of-bounds
    i += *&taps[4]; //~ index-out-of-bounds
    i += taps[2] + list->items[5] + (&(taps[3]) - taps) + sizeof taps[9];
    if (CHANNELS > 3) i += taps[3]; else if (i && CHANNELS > 4) i += taps[4];
    i += CHANNELS > 3 ? taps[3] : CHANNELS > 3 && taps[3];
    switch (CHANNELS) { case 4: i += taps[3]; case 3: i += taps[2]; break; default: i += taps[9]; }
    if (CHANNELS == 3) return i;
    return taps[3];
}

enum Side { LEFT, RIGHT };
int no_else(int x) { if (x) return 1; } //~ missing-return
int empty(void) {} //~ missing-return
int broken_out(int x) { for (;;) { if (x) break; return 1; } } //~ missing-return
int no_default(int x) { switch (x) { case 0: return 1; } } //~ missing-return
int maybe_no_turn(int x) { while (x) return 1; } //~ missing-return
int both(int x) { if (x) return 1; else { return 2; } }
int endless(int x) { while (1) if (x--) return x; }
int once(int x) { do { return x; } while (0); }
int with_default(int x) { switch (x) { case 0: x++; default: return x; } }
int every_side(enum Side side) { switch (side) { case LEFT: return 1; case RIGHT: return 2; } }
int every_bit(int x) { switch (x & 1) { case 0: return 1; case 1: return 2; } }
int jumps_back(int x) { again: if (x--) return 1; goto again; }
int promised(int x) { if (x) return 1; __builtin_unreachable(); }

void formats(int i, long l, float f, float4 v, uchar2 c, __global char *text) {
    printf("%d %5.2f %% %-3s %c %lu %#x %p %v4hlf %2v2hhx\n", i, f, "a", 'c', l, c.x, text, v, c);
    printf("%d", f); //~ printf-format: write `%f`
    printf("%f", i); //~ printf-format: write `%d`
    printf("%d", l); //~ printf-format: write `%ld`
    printf("%ld", i); //~ printf-format
    printf("%d", get_global_id(0)); //~ printf-format: depends on the device
    printf("%f", v); //~ printf-format: write `%v4hlf`
    printf("%v4f", v); //~ printf-format: size of its lanes
    printf("%v2hlf", v); //~ printf-format
    printf("%s", text); //~ printf-format
    printf("%llu", l); //~ printf-format: length modifier
    printf("%d " "%d", i); //~ printf-format: no argument
    printf("%d", i, i); //~ printf-format: no conversion
    printf("%é", i); //~ printf-format: no conversion of
    printf("100%"); //~ printf-format: cut short
}

float mix(float a, float b, float t) { return a + (b - a) * t; } //~ redefined-builtin
__kernel void dot(void) {} //~ redefined-builtin
__attribute__((overloadable)) Pair clamp(Pair pair) { return pair; }
uint ctz(uint x) { return 31 - clz(x & -x); }

static untyped(void) { return 1; } //~ implicit-int: `untyped`
void untyped_parameter(const x) {} //~ implicit-int
unsigned typed(signed x, long y) { return (unsigned)x; }

__constant int SEED = 4; //~ invisible-character: U+00A0
__constant char SPACED[] = "10 km"; // and a comment
#if 0
int skipped;
#endif

int past_the_last_row(void) { int rows[2][2] = {0}; return &rows[2][0] - rows[0]; }
