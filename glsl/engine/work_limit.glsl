// A pixel that has done too much work gives up, and the program draws it again among fewer pixels,
// with a higher limit (src/core/pacing/batch.rs). So no draw can take long, whatever its rays meet.
#include "engine/bvh.glsl"

uniform int work_limit;  // counted in tests of a box
uniform int two;         // a uniform, so that the loop below is not optimised away

int work_of_rays = 0;
bool is_out_of_work = false;

bool has_work_left() {
    if (work_of_rays + boxes_tested > work_limit) is_out_of_work = true;
    return !is_out_of_work;
}

// llvmpipe gives all the loops of one pixel 65,535 turns between them, and then ends each early
// without a word. A loop that should turn twice shows whether that has happened. It starts from a
// number of this pixel's own, since zink would unroll a loop that depended on uniforms alone.
bool has_given_up() {
    int start = work_of_rays + boxes_tested, count = start;
    while (count < start + two) count++;
    return count - start != two || is_out_of_work;
}
