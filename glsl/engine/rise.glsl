// A very small step changes a height by less than a float can hold, so h - previous loses the water's
// velocity. The state's second layer then holds that rise itself, in place of `previous`.

#if GENERAL
uniform bool stores_rises;
#else
const bool stores_rises = RISES == 1;
#endif
