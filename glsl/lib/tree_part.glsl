// A ray tree too big for one draw is traced in several, which add up. Bit k of
// `tree_part` says which way this draw goes at bounce k. Normally there is just one part.
#include "lib/branches.glsl"

#ifndef SPLIT
#define SPLIT 0
#endif

uniform int split_bounces;
uniform int tree_part;

bool is_in_part(Branch branch) {
    return SPLIT == 0 || branch.bounce == 0 || branch.bounce > split_bounces
        || ((tree_part >> (branch.bounce - 1)) & 1) == branch.kind - REFLECT;
}

// Several parts trace the same first rays, and only one may count them.
bool is_counted(Branch branch) {
    return SPLIT == 0 || (tree_part >> min(branch.bounce, 30)) == 0;
}
