//! Seeded random scenes, as the text of scene files.

use fastrand::Rng;

fn number(rng: &mut Rng, min: f64, max: f64) -> f64 {
    min + (max - min) * rng.f64()
}

fn three(rng: &mut Rng, min: f64, max: f64) -> [f64; 3] {
    [(); 3].map(|()| number(rng, min, max))
}

/// Two spheres and one of each other shape under two lights, with every length times `unit`.
/// The counts stay the same so that one compiled program serves every seed.
pub fn world(seed: u64, unit: f64, origin: f64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let place = |point: [f64; 3]| point.map(|along| along * unit + origin);
    let eye = place([number(rng, -4.0, 4.0), number(rng, 0.0, 4.0), 6.0]);
    let mut text = format!(
        "background = {:?}\nrender.size = [64, 48]\nphong.model = {:?}\ntrace.bounces = {}\n\
         camera = {{ eye = {eye:?}, target = {:?}, up = [{}, 1, 0], fov = {} }}\n",
        three(rng, 0.0, 1.0),
        ["phong", "blinn"][seed as usize % 2],
        rng.u32(0..6),
        place(three(rng, -0.5, 0.5)),
        number(rng, -0.3, 0.3),
        number(rng, 30.0, 60.0),
    );
    let light_at = place([number(rng, -5.0, 5.0), number(rng, 3.0, 5.0), number(rng, -2.0, 5.0)]);
    text += &format!(
        "[[lights]]\nposition = {light_at:?}\nfalloff = true\ncolor = {:?}\n",
        three(rng, 5.0 * unit * unit, 20.0 * unit * unit)
    );
    text += &format!(
        "[[lights]]\ndirection = {:?}\ncolor = {:?}\n",
        three(rng, -1.0, 2.0),
        three(rng, 0.0, 0.7)
    );
    for shape in ["box", "sphere", "plane", "quad", "sphere"] {
        let (position, tilt) = if shape == "plane" {
            ([0.0, -2.0, 0.0], 10.0)
        } else {
            (three(rng, -1.8, 1.8), 180.0)
        };
        let scale = three(rng, 0.5, 1.3)
            .map(|size| size * unit * if rng.u8(..5) == 0 { -1.0 } else { 1.0 });
        let (mirror, glass) = if shape == "box" {
            (0.2, 0.7)
        } else {
            [(0.0, 0.0), (0.6, 0.0), (0.0, 1.0)][rng.usize(..3)]
        };
        let [ambient, diffuse, specular] = three(rng, 0.0, 1.0);
        text += &format!(
            "[[objects]]\nshape = {shape:?}\nposition = {:?}\nrotation = {:?}\nscale = {scale:?}\ncolor = {:?}\nemission = {:?}\n\
             ambient = {ambient}\ndiffuse = {diffuse}\nspecular = {specular}\nshininess = {}\nmirror = {mirror}\nglass = {glass}\nior = {}\n",
            place(position),
            three(rng, -tilt, tilt),
            three(rng, 0.0, 1.0),
            three(rng, 0.0, 0.2),
            number(rng, 1.0, 40.0),
            number(rng, 1.1, 2.0),
        );
    }
    text
}

/// A small tank of any size, with stable steps.
pub fn tank(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let ([columns, rows], dx, speed) =
        ([rng.u32(1..40), rng.u32(1..30)], number(rng, 0.01, 3.0), number(rng, 0.5, 300.0));
    let dt = number(rng, 0.05, 0.7) * dx / speed;
    let mut text = format!(
        "view = 'wave'\nrender = {{ steps = {}, size = [{columns}, {rows}] }}\n[wave]\nsize = [{columns}, {rows}]\n\
         dx = {dx}\ndt = {dt}\nspeed = {speed}\ndamping = {}\nedges = {:?}\n",
        rng.u32(0..60),
        f64::from(rng.bool()) * number(rng, 0.0, 0.1) / dt,
        ["fixed", "free", "periodic"][seed as usize % 3],
    );
    for profile in ["smooth", "disc", "rings"] {
        let position = [columns, rows].map(|side| number(rng, -2.0, f64::from(side) + 2.0) * dx);
        let (radius, height) = (number(rng, 1.0, 12.0) * dx, number(rng, -1.0, 1.0));
        text += &format!(
            "[[wave.drops]]\nposition = {position:?}\nradius = {radius}\nheight = {height}\nprofile = {profile:?}\n"
        );
    }
    text
}
