#define M0 missing
#define M1 M0
#define M2 M1
#define M3 M2
#define M4 M3
#define M5 M4
#define M6 M5
#define M7 M6
#define M8 M7
#define M9 M8
#define M10 M9
#define M11 M10
int f(void) { return M11; }
