// The scene of whitted.toml. POV-Ray is left-handed, so each z has the other sign.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 adc_bailout 1e-6 }
background { rgb <0.3, 0.5, 0.8> }
camera { location <0, 1, -2> right x * 16 / 9 direction z * 0.5 / tan(radians(20)) look_at <0, 0, 5> }
light_source { <6, 8, -2> rgb 1 }

sphere { <0, 0, 5>, 1
  pigment { rgb <0.8, 0.1, 0.1> }
  finish { ambient 0.2 diffuse 1 phong 0.5 phong_size 32 }
}
sphere { <-2.2, 0, 5.5>, 1
  pigment { rgb 0 }
  finish { ambient 0 diffuse 0 phong 0.5 phong_size 32 reflection 1 }
}
sphere { <2.1, 0, 4.7>, 1
  pigment { rgbt 1 }
  finish { ambient 0 diffuse 0 phong 0.5 phong_size 32 reflection { 0, 1 fresnel on } conserve_energy }
  interior { ior 1.5 }
}
plane { y, -1
  pigment { checker rgb 0.1, rgb 0.8 translate <0, 0.5, 1> }
  finish { ambient 0.2 diffuse 1 }
}
