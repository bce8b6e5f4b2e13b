#include "lib/work_limit.glsl"

uniform int two;  // a uniform, so that the loop below is not optimised away

// llvmpipe gives all the loops of one pixel 65,535 turns between them, and then ends each early
// without a word. A loop that should turn twice shows whether that has happened.
bool loops_were_cut_short() {
    int turns = 0;
    while (turns < two) turns++;
    return turns < two || is_out_of_work;
}
