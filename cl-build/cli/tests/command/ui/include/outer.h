// The second line includes.
  #include "inner.h"
