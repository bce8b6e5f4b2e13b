// A pixel that has done this much work gives up, and the program draws it again among fewer pixels
// with more (src/pacing/batch.rs). So no draw can take long, whatever its rays meet.
uniform int work_limit;  // counted in tests of a box

bool is_out_of_work = false;
