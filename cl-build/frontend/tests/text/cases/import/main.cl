#ifdef EARLY
#include "count.h"
#include "count.h"
#endif
#ifndef NEVER
#import "count.h"
#import "./count.h"
#endif
#include "count.h"
#import "cycle.h"
__constant int last = __LINE__;
