// The host chooses GROUP, the size of a work-group, when it knows the device.
#include "common/physics.h"

#define NAME total_energy
#define MEASURE energy
#define COMBINE(a, b) ((a) + (b))
#include "reduce.cl"

#define NAME top_speed
#define MEASURE speed
#define COMBINE fmax
#include "reduce.cl"
