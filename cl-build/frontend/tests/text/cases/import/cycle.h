#import "cycle.h"
#include "cycle.h"
__constant int cycle = __LINE__;
