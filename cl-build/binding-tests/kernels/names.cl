// Names and comments that Rust would take for something else.
#define PROGRAM 1
#define pi 3.14159265f
#define PI 3.141592653589793
#define HALF_TURN (2 * M_PI_F / 2)
#define MASK 0xffffffffu
#define BIG (1L << 40)
#define LOWEST (-2147483647 - 1)
#define LETTER 'a'
#define TINY ((uchar)200)
#define ENDLESS INFINITY
#define TEXT "not a number"
#define TYPE float
#define BLOCK {
#define ID get_global_id(0)
#define EMPTY

enum { f, value = 5, N };

typedef enum { MODE_FAST = 1, MODE_EXACT /* Rounds [correctly]. */ } mode;

/**
 * Looks like Rust:
 *
 *     compile_error!("a test");
 *
 * ```
 * <b>*not*</b> [a link]
 * ```
 */
typedef struct result {
    int type;
    int self;
    int N;
    int n;
    char _padding;
    mode match;
    union {
        float real;
        uchar4 bytes;
    };
    struct { short x, y; } corner;
    float history[40];
} Result;

struct __attribute__((packed)) option { char tag; float4 some; };
typedef float matrix[2][2];

#define SCALE(T) kernel void scale_##T(global T *data, T by) { *data *= by; }
SCALE(int)
SCALE(float2)

kernel void result(global Result *in, struct option fn, global matrix *M, global half *crate) {}
typedef int access;
kernel void self(int args, access queue) {}
