#include "lib/bvh.glsl"
#include "lib/work_limit.glsl"

int work_of_rays = 0;

bool has_work_left() {
    if (work_of_rays + boxes_tested > work_limit) is_out_of_work = true;
    return !is_out_of_work;
}
