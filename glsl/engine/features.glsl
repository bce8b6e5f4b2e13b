// What the scene has. A specialised program knows, so the compiler drops what is not needed. The
// general one, which the window uses while sliders move, is told as it runs.

uniform int area_light_count;

#if GENERAL
uniform int gloss_in_scene;
#define scene_has_gloss (gloss_in_scene == 1)
#define scene_has_area_lights (area_light_count > 0)
#else
const bool scene_has_gloss = SHINY == 1;
const bool scene_has_area_lights = AREA_LIGHTS == 1;
#endif
