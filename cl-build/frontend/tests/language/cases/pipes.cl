// std: CL2.0 CL3.0
typedef struct { int n; } packet;
int next(read_only pipe int p) { int v; read_pipe(p, &v); return v; }
kernel void k(pipe int in, write_only pipe packet out, global int *o) {
    packet mine = { next(in) };
    write_pipe(out, &mine);
    reserve_id_t id = work_group_reserve_read_pipe(in, 4);
    if (is_valid_reserve_id(id)) read_pipe(in, id, 0, o);
    work_group_commit_read_pipe(in, id);
    commit_write_pipe(out, reserve_write_pipe(out, get_pipe_max_packets(out) - get_pipe_num_packets(in)));
    id = CLK_NULL_RESERVE_ID;
    write_pipe(in, o); //~ type-mismatch: `__write_only` pipe
    reserve_read_pipe(out, 1); //~ type-mismatch: `__read_only` pipe
    read_pipe(in, &mine); //~ type-mismatch: a pointer to `int`
    read_pipe(o, o); //~ type-mismatch: a pipe
    read_pipe(in, id, o); //~ argument-count
    commit_read_pipe(in, 1); //~ type-mismatch
    reserve_read_pipe(in, 1.5f); //~ type-mismatch
    next(out); //~ type-mismatch
    in = in; //~ not-assignable
    pipe int variable; //~ opaque-type
}
kernel void both(read_write pipe int p) {} //~ opaque-type
struct holder { pipe int p; }; //~~ opaque-type
global reserve_id_t kept; //~ opaque-type
void untyped(pipe p) {} //~ invalid-type: must follow
