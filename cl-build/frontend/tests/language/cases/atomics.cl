// std: CL2.0 CL3.0
global atomic_int total = ATOMIC_VAR_INIT(0);
global atomic_flag taken = ATOMIC_FLAG_INIT;
struct counters { atomic_uint hits; atomic_float sum; };
kernel void k(global atomic_uint *n, global struct counters *c, global int *old) {
    local atomic_int l;
    atomic_init(&l, 0);
    uint seen = atomic_load_explicit(n, memory_order_acquire, memory_scope_device);
    while (!atomic_compare_exchange_weak(n, &seen, seen + 1)) {}
    memory_order order = memory_order_relaxed;
    atomic_fetch_add_explicit(&total, 1, order);
    atomic_store(&c->sum, 1);
    atomic_add(old, atomic_fetch_max(&l, 2) + atomic_flag_test_and_set(&taken));
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_work_group);
    local atomic_int started = 1; //~ invalid-initializer
    atomic_int mine = 1; //~ invalid-initializer: atomic_init
    l = 1; //~ not-assignable: atomic functions
    l++; //~ invalid-operands
    seen = l + 1; //~ invalid-operands
    seen = l; //~ invalid-operands: atomic_load
    atomic_load(l); //~ no-matching-function
    atomic_load_explicit(n); //~ no-matching-function
}
