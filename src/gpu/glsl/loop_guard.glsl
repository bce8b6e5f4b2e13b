// Put before a shader of the user's own that has loops. src/gpu/loop_guard.rs says how it is used.
uniform int raywave_probed_stage;  // 0 in a real draw
uniform ivec2 raywave_turns_allowed;  // to a vertex, and to a fragment

int raywave_turns = 0;
bool raywave_is_discarded = false;

bool raywave_ran_out() {
    return raywave_turns > raywave_turns_allowed[RAYWAVE_STAGE - 1];
}

bool raywave_may_loop(bool goes_on) {
    if (!goes_on || raywave_is_discarded) return false;
    raywave_turns++;
    return !raywave_ran_out();
}
