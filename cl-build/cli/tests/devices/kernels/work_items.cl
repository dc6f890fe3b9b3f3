#define RECORD 23

typedef struct {
    float4 angle;
    uint answer;
} Extras;

inline uint rounded(float x) { return (uint)round(x); }

// Each work-item writes down all that it knows of itself, and a number that has passed through each kind of memory.
__kernel void describe(__global uint *out, __global uint *count, __constant uint *five, __local uint *shared, Extras extras) {
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) *shared = *five;
    barrier(CLK_LOCAL_MEM_FENCE);
    out += RECORD * atomic_inc(count);
    for (uint d = 0; d < 3; d++) {
        *out++ = get_global_id(d);
        *out++ = get_local_id(d);
        *out++ = get_group_id(d);
        *out++ = get_global_size(d);
        *out++ = get_local_size(d);
        *out++ = get_num_groups(d);
        *out++ = get_global_offset(d);
    }
    *out++ = get_work_dim();
    *out = *shared + extras.answer + rounded(100 * sin(extras.angle.y));
}

__kernel __attribute__((reqd_work_group_size(4, 2, 1))) void sized(__global uint *out) { *out = 1; }
