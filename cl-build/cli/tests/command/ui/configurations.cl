// options: --runtime-define TILE=8 --runtime-define TILE=16 -D FIXED=from_a_define --runtime-define HOST=from_the_host
#if TILE > 8
#error the tile does not fit
#endif
int f(void) { return FIXED + HOST; }
