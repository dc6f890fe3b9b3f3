#include "include/outer.h"
