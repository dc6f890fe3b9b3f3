// std: CL2.0 CL3.0
typedef int (^unary)(int);
int (^const everywhere)(void) = ^{ return 1; };
void takes(unary f); //~ opaque-type
kernel void k(global int *o, int n) {
    local int tile[4];
    unary scale = ^(int x) { return x * n; };
    float (^spelt)(int) = ^float(int x) { if (x) return 1; return 2.0f; };
    o[0] = scale(2) ^ n ^ everywhere() ^ ^{ o[1] = tile[0]; return 1; }();
    enum mode { OFF };
    o[2] = ^(enum mode m) { if (n) return m; return OFF; }(OFF);
    scale(1, 2); //~ argument-count
    scale = scale; //~ not-assignable
    unary unset; //~ invalid-initializer
    unary other = ^(int x) { return 1.0f; }; //~ type-mismatch
    ^{ if (n) return 1; return 1.0f; }(); //~ type-mismatch: elsewhere
    ^{ n = 1; }(); //~ not-assignable: `const` copy
    ^{ return scale(1); }(); //~ opaque-type: capture
    for (;;) ^{ break; }(); //~ jump
    (n ? scale : scale)(1); //~~ invalid-operands
}
kernel void enqueue(global int *o, int n) {
    queue_t queue = get_default_queue();
    size_t size[2] = {8, 8};
    ndrange_t range = ndrange_2D(size), zero = {0};
    struct { ndrange_t range; int n; } held = {0}, given = {range, 1};
    clk_event_t done, user = create_user_event(), none = CLK_NULL_EVENT;
    void (^child)(void) = ^{ o[get_global_id(0)] = n; };
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, range, child);
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(n), 1, &user, &done, child);
    enqueue_kernel(queue, 0, range, 0, NULL, NULL, ^(local void *t) { o[0] = *(local int *)t; }, 64u);
    n = get_kernel_work_group_size(child) + (queue == CLK_NULL_QUEUE) + (done != none);
    release_event(done);
    enqueue_kernel(queue, 0, range); //~ argument-count
    enqueue_kernel(queue, 0, n, child); //~ type-mismatch
    enqueue_kernel(queue, 0, range, n); //~ type-mismatch: a block
    enqueue_kernel(queue, 0, range, ^(local void *t) {}); //~ argument-count: a size follows
    enqueue_kernel(queue, 0, range, ^(int x) {}, 4); //~ type-mismatch: `__local void *`
    enqueue_kernel(queue, 0, range, 1, o, &done, child); //~ type-mismatch: clk_event_t
    get_kernel_work_group_size(n); //~ type-mismatch
    if (queue) {} //~ type-mismatch
}
kernel void ranged(ndrange_t range) {} //~ kernel-signature
extern int (^elsewhere)(void); //~ opaque-type
