kernel void ids(global uint4 *out) {
    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
    out[y * get_global_size(0) + x] = (uint4)(get_global_id(0), get_global_id(1), get_local_size(0), get_local_size(1));
}

kernel void reverse(global int *data, local int *scratch, constant void *added, global const int *optional) {
    scratch[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)] + *(constant int *)added + (optional ? *optional : 0);
}

kernel void sample(read_only image2d_t image, sampler_t sampler, global float4 *out) {
    *out = read_imagef(image, sampler, (int2)(5, 0));
}

kernel void saxpy(global float *y, global const float *x, float a, uint n) {
    if (get_global_id(0) < n)
        y[get_global_id(0)] += a * x[get_global_id(0)];
}

kernel __attribute__((reqd_work_group_size(2, 2, 1))) void tiles(void) {}
