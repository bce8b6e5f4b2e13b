uniform vec3 sky_horizon;

// With no sky, all three are the background colour. Saying so lets the compiler drop the gradient.
#if SKY
uniform vec3 sky_zenith;
uniform vec3 sky_ground;
#else
#define sky_zenith sky_horizon
#define sky_ground sky_horizon
#endif
