// A false assertion shows that the checker computed the value. One that it could not compute would pass.
#define IS(expr, value) _Static_assert((expr) != (value), "computed")
enum mode { OFF = -1, ON, AUTO = ON + 2, NEXT };
constant int grid[][2] = { 1, 2, 3, 4, 5 };
constant char text[] = "a\tb" "\x41é";
constant int sparse[] = { 1, [9] = 2, 3 };
typedef struct { char c; float3 v; short s[3]; } loose;
IS(NEXT, 3); //~ static-assertion
IS(sizeof grid, 24); //~ static-assertion
IS(sizeof text, 7); //~ static-assertion
IS(sizeof sparse / sizeof *sparse, 11); //~ static-assertion
IS(sizeof(loose), 48); //~ static-assertion
IS(__builtin_offsetof(loose, s[2]), 36); //~ static-assertion
IS(vec_step(float3) + vec_step(int) + vec_step(void), 6); //~ static-assertion
IS(sizeof(0x80000000) + sizeof(2147483648), 12); //~ static-assertion
IS(sizeof('a') + sizeof((char)1 + (char)1) + sizeof((char2)1 + (char2)1), 10); //~ static-assertion
IS(sizeof((float2)1 < (float2)1) + sizeof((double2)1 < 1), 24); //~ static-assertion
IS(1 << 33, 2); //~ static-assertion
IS(-7 / 2 * 10 + -7 % 2, -31); //~ static-assertion
IS((char)200, -56); //~ static-assertion
IS(-1 < 0u, 0); //~ static-assertion
IS(-1L < 0u, 1); //~ static-assertion
IS(~0UL >> 60, 15); //~ static-assertion
IS(0xffffffff + 1, 0); //~ static-assertion
IS('\377' + '\n', 9); //~ static-assertion
IS((int)0x1.8p3f, 12); //~ static-assertion
IS(0 ? 1 / 0 : 1 || 1 / 0, 1); //~ static-assertion
IS((bool)256 + !5, 1); //~ static-assertion
