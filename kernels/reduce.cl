// A template. Define NAME, MEASURE(particle) and COMBINE(a, b), and include it.

/// Combines the measures of a work-group's particles into its element of `results`.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void NAME(__global const particle *particles, __global float *results) {
    __local float partial[GROUP];
    size_t self = get_local_id(0);
    partial[self] = MEASURE(particles[get_global_id(0)]);
    for (size_t stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (self < stride)
            partial[self] = COMBINE(partial[self], partial[self + stride]);
    }
    if (self == 0)
        results[get_group_id(0)] = partial[0];
}

#undef NAME
#undef MEASURE
#undef COMBINE
