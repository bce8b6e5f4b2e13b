// One half of the ping-pong pair is read, and the other written. Only absorbing edges use the auxiliary field.

uniform sampler2D heights;
uniform sampler2D previous_heights;
uniform sampler2D auxiliary_x;
uniform sampler2D auxiliary_y;

layout(location = 0) out vec4 new_heights;
layout(location = 1) out vec4 new_previous_heights;
layout(location = 2) out vec4 new_auxiliary_x;
layout(location = 3) out vec4 new_auxiliary_y;
