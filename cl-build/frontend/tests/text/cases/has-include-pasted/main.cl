#define JOIN(a, b) a##b
#define SPLICED __has_\
include("tuning.h")
#define OUTER INNER
#if OUTER
#error INNER is no macro yet
#endif
#ifdef OTHER
#define INNER !JOIN(__has_, include)("tuning.h")
#else
#define INNER JOIN(__has_, include)("tuning.h")
#endif
#if SPLICED
#define WIDTH 2
#else
#define WIDTH 1
#endif
#if OUTER
#include "tuning.h"
#else
#define TILE 4
#endif
kernel void k(global int *o) { o[0] = TILE * WIDTH; }
