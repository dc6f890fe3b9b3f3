// OpenCL C 2.0.
typedef global const float *input;
typedef struct node { global struct node *next; int value; } node;

kernel void pipes(read_only pipe float4 in, write_only pipe int out, queue_t queue) {}
kernel void images(write_only image2d_t out, read_write image1d_t both, image3d_t in) {}
kernel void pointers(input in, global atomic_uint *count, global node *list, global unsigned char bytes[]) {}
