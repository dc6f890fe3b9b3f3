// TILE, REAL and EXTRA are run-time defines.
#define AREA (TILE * TILE)
#define SETTLED 3
enum { FIRST = 1, EDGE = TILE, AFTER_EDGE, RESET = 7 };

typedef REAL real;
typedef struct { float cells[AREA]; } tile;
typedef struct { char bytes[sizeof(tile)]; } through_sizeof;
typedef struct { char bytes[AFTER_EDGE]; } through_enumerator;
typedef struct { char bytes[RESET]; } settled_bytes;
typedef struct { size_t length; } with_size;
typedef struct { global int *next; } with_pointer;
typedef struct { char bytes[sizeof(global int *)]; } pointer_sized;
typedef struct { bool flag; } with_bool;
typedef struct {
    int always;
#ifdef cl_khr_fp16
    short sometimes;
#endif
} with_optional_field;

#ifdef cl_khr_fp64
typedef double wide;
kernel void only_with_doubles(global double *out) {}
#else
typedef float wide;
#endif

kernel __attribute__((reqd_work_group_size(TILE, 1, 1))) void fill(global real *out, real value, int step) {
    out[get_global_id(0)] = value + step * get_local_size(0);
}

kernel void takes(global tile *a, global through_sizeof *b, global through_enumerator *c, global settled_bytes *d,
                  global with_size *e, global pointer_sized *f, global with_bool *g, global with_optional_field *h,
                  global wide *i) {}

kernel void varies(int a
#ifdef EXTRA
                   , int b
#endif
) {}
