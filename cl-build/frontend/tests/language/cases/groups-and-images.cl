// std: CL2.0 CL3.0
kernel void groups(global float *o, float4 v) {
    o[0] = work_group_reduce_add(o[1]) + work_group_broadcast(o[1], 0) + work_group_all(1);
    o[1] = sub_group_scan_inclusive_max(o[0]) + get_sub_group_local_id() + get_global_linear_id() + ctz(8);
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    work_group_reduce_add(v); //~ no-matching-function
    work_group_broadcast(o[0]); //~ no-matching-function
    get_enqueued_local_size(); //~ no-matching-function
    v.rgb = v.bgr;
}
kernel void images(read_write image2d_t both, write_only image3d_t volume, image2d_depth_t depth, sampler_t sampler) {
    write_imagef(both, (int2)(0), read_imagef(both, (int2)(1)));
    write_imagef(volume, (int4)(0), read_imagef(depth, sampler, (float2)(0)));
    read_imagef(both, sampler, (int2)(0)); //~ no-matching-function
    read_imagef(volume, (int4)(0)); //~ no-matching-function
}
