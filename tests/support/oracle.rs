//! The formulas of `docs/maths.md` in plain f64, sharing no code with the renderer.

use cgmath::{Deg, ElementWise, InnerSpace, Matrix, Matrix3, Matrix4, SquareMatrix, Zero};
use raywave::core::Vec3;
use raywave::scene::{Edges, LightingModel, Object, Projection, Scene, Shape, View};

pub fn camera_ray(scene: &Scene, x: f64, y: f64) -> (Vec3, Vec3) {
    let ([width, height], camera) = (scene.render.size.map(f64::from), &scene.camera);
    let forward = (Vec3::from(camera.target) - Vec3::from(camera.eye)).normalize();
    let right = forward.cross(camera.up.into()).normalize();
    let half = (camera.fov / 2.0).to_radians().tan();
    let across =
        right * (2.0 * x - width) / height + right.cross(forward) * (height - 2.0 * y) / height;
    let (eye, target) = (Vec3::from(camera.eye), Vec3::from(camera.target));
    match camera.projection {
        Projection::Perspective => (eye, (forward + across * half).normalize()),
        Projection::Orthographic => {
            let start = eye + across * half * (target - eye).magnitude();
            // A ray that would start under a floor starts above it.
            let planes = scene
                .objects
                .iter()
                .filter(|object| object.shape == Shape::Plane && camera.near.is_none());
            let floors = planes.filter(|plane| hit(scene, plane, eye, forward).is_some());
            let back = floors
                .filter_map(|floor| hit(scene, floor, start, -forward))
                .map(|(t, _)| t + 1e-3)
                .fold(0.0, f64::max);
            (start - forward * back, forward)
        }
    }
}

pub fn model_matrix(scene: &Scene, object: &Object) -> Matrix4<f64> {
    let mut matrix =
        Matrix4::from_translation(object.position.into()) * Matrix4::from(linear(object));
    for step in &object.transforms {
        let (scale, rotation) = (step.scale.unwrap_or([1.0; 3]), step.rotate.unwrap_or_default());
        let own = Matrix4::from(linear(&Object { scale, rotation, ..Object::default() }));
        matrix =
            Matrix4::from_translation(step.translate.unwrap_or_default().into()) * own * matrix;
    }
    matrix = object.matrix.map_or(matrix, |rows| Matrix4::from(rows).transpose() * matrix);
    let parent =
        scene.objects.iter().find(|other| object.parent.is_some() && other.name == object.parent);
    parent.map_or(matrix, |parent| model_matrix(scene, parent) * matrix)
}

/// The distance to an object, and its outward normal there.
fn hit(scene: &Scene, object: &Object, origin: Vec3, direction: Vec3) -> Option<(f64, Vec3)> {
    let [x, y, z, place] =
        [0, 1, 2, 3].map(|column| model_matrix(scene, object)[column].truncate());
    let inverse = Matrix3::from_cols(x, y, z).invert()?;
    let (o, d) = (inverse * (origin - place), inverse * direction);
    let face = |axis: usize, at: f64, size: f64| {
        let t = (at - o[axis]) / d[axis];
        let mut normal = Vec3::zero();
        normal[axis] = if at < 0.0 { -1.0 } else { 1.0 };
        (0..3).all(|other| other == axis || (o + d * t)[other].abs() <= size).then_some((t, normal))
    };
    let crossings: Vec<_> = match object.shape {
        Shape::Sphere => {
            let root = (o.dot(d).powi(2) - d.dot(d) * (o.dot(o) - 1.0)).sqrt();
            [-root, root]
                .map(|root| (root - o.dot(d)) / d.dot(d))
                .map(|t| Some((t, o + d * t)))
                .into()
        }
        Shape::Quad => vec![face(2, 0.0, 1.0)],
        Shape::Plane => vec![face(1, 0.0, f64::MAX)],
        Shape::Triangle | Shape::Knot | Shape::Bricks | Shape::Model => {
            unreachable!("models are tested against shapes")
        }
        Shape::Box => {
            (0..3).flat_map(|axis| [face(axis, -1.0, 1.0), face(axis, 1.0, 1.0)]).collect()
        }
    };
    let (t, normal) = crossings
        .into_iter()
        .flatten()
        .filter(|(t, _)| *t > 1e-9)
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((t, (inverse.transpose() * normal).normalize()))
}

pub fn nearest(scene: &Scene, origin: Vec3, direction: Vec3) -> Option<(f64, Vec3, &Object)> {
    let hits = scene.objects.iter().filter_map(|object| {
        hit(scene, object, origin, direction).map(|(t, normal)| (t, normal, object))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Fresnel's equations in their sine and tangent form, for light going from index 1 into `ratio`.
pub fn fresnel(angle_in: f64, ratio: f64) -> f64 {
    let (a, b) = (angle_in.max(1e-6), (angle_in.max(1e-6).sin() / ratio).asin());
    if b.is_nan() {
        1.0
    } else {
        (((a - b).sin() / (a + b).sin()).powi(2) + ((a - b).tan() / (a + b).tan()).powi(2)) / 2.0
    }
}

/// Ambient, diffuse and specular at `p`.
pub fn lit(scene: &Scene, object: &Object, p: Vec3, n: Vec3, v: Vec3) -> Vec3 {
    let traced = scene.view == View::Trace;
    let color =
        Vec3::from(object.color) * if traced { 1.0 - object.mirror - object.glass } else { 1.0 };
    let mut sum = color * object.ambient;
    for light in &scene.lights {
        let offset = light
            .direction
            .map_or_else(|| Vec3::from(light.position.unwrap()) - p, |way| Vec3::from(way) * 1e30);
        let (l, distance) = (offset.normalize(), offset.magnitude());
        if n.dot(l) <= 0.0 || traced && nearest(scene, p, l).is_some_and(|(t, ..)| t < distance) {
            continue;
        }
        let arriving = Vec3::from(light.color)
            / if light.falloff && light.direction.is_none() { distance * distance } else { 1.0 };
        let cosine = if scene.phong.model == LightingModel::Blinn {
            n.dot((l + v).normalize())
        } else {
            (n * 2.0 * n.dot(l) - l).dot(v)
        };
        let highlight = if cosine > 0.0 { cosine.powf(object.shininess) } else { 0.0 };
        sum += arriving.mul_element_wise(color * object.diffuse * n.dot(l))
            + arriving * object.specular * highlight;
    }
    sum
}

/// The glass that holds a point of a ray that travels along `d`, the smallest first.
fn glass_at(scene: &Scene, point: Vec3, d: Vec3, step: f64) -> Vec<&Object> {
    let glass = || scene.objects.iter().filter(|object| object.glass > 0.0);
    let quads = || glass().filter(|object| object.shape.is_open());
    // The ray is behind a quad that it has come through, or is about to leave by.
    let behind = quads()
        .filter_map(|quad| Some((hit(scene, quad, point, -d)?, quad)))
        .min_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let entered = behind.filter(|((_, normal), _)| normal.dot(d) < 0.0).map(|(_, quad)| quad);
    let left = quads().find(|quad| {
        hit(scene, quad, point, d)
            .is_some_and(|(t, normal)| (0.0..2.0 * step).contains(&(t * normal.dot(d))))
    });
    let mut found: Vec<(f64, &Object)> =
        entered.into_iter().chain(left).map(|quad| (f64::MAX, quad)).collect();
    for object in glass() {
        let matrix = linear(object);
        let p = matrix.invert().unwrap() * (point - Vec3::from(object.position));
        let reach = |norm: fn(Vec3) -> f64| (0..3).map(|axis| norm(matrix.row(axis))).product();
        found.extend(
            match object.shape {
                Shape::Sphere => (p.magnitude() < 1.0).then(|| reach(Vec3::magnitude)),
                Shape::Box => (p.x.abs().max(p.y.abs()).max(p.z.abs()) < 1.0)
                    .then(|| reach(|row| row.x.abs() + row.y.abs() + row.z.abs())),
                Shape::Plane => (p.y < 0.0).then_some(f64::MAX),
                _ => None,
            }
            .map(|volume| (volume, object)),
        );
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.ior.total_cmp(&b.1.ior)));
    found.into_iter().map(|(_, object)| object).collect()
}

/// The index entered over the index left, for a ray that crosses a face at `p` against its normal `n`.
pub fn index_ratio(scene: &Scene, p: Vec3, n: Vec3, d: Vec3, step: f64) -> f64 {
    let index = |point| {
        glass_at(scene, point, d, step)
            .iter()
            .rev()
            .fold(1.0, |outer, glass| if glass.ior < 1.0 { glass.ior * outer } else { glass.ior })
    };
    index(p - n * step) / index(p + n * step)
}

fn linear(object: &Object) -> Matrix3<f64> {
    let [x, y, z] = object.rotation.map(Deg);
    Matrix3::from_angle_z(z)
        * Matrix3::from_angle_y(y)
        * Matrix3::from_angle_x(x)
        * Matrix3::from_diagonal(object.scale.into())
}

fn radiance(scene: &Scene, origin: Vec3, d: Vec3, bounce: u32) -> Vec3 {
    if bounce > scene.trace.bounces {
        return Vec3::zero();
    }
    let Some((t, outward, object)) = nearest(scene, origin, d) else {
        return scene.background.into();
    };
    let (p, front) = (origin + d * t, outward.dot(d) < 0.0);
    let n = if front { outward } else { -outward };
    let is_glass = scene.view == View::Trace && object.glass > 0.0;
    let ratio = if is_glass { index_ratio(scene, p, n, d, 1e-7 * t) } else { 1.0 };
    // A face within smaller glass is not there.
    let is_filled = |side: f64| {
        glass_at(scene, p + n * side * 1e-7 * t, d, 1e-7 * t)
            .first()
            .is_some_and(|glass| !std::ptr::eq(*glass, object))
    };
    if is_glass && is_filled(1.0) && is_filled(-1.0) {
        return radiance(scene, p, d, bounce);
    }
    let mut sum = lit(scene, object, p, n, -d) + Vec3::from(object.emission) * f64::from(front);
    if scene.view == View::Trace && object.mirror + object.glass > 0.0 {
        let angle = n.angle(-d).0;
        let share = fresnel(angle, ratio);
        sum += radiance(scene, p, d - n * 2.0 * d.dot(n), bounce + 1)
            * (object.mirror + object.glass * share);
        if object.glass > 0.0 && share < 1.0 {
            let along = (d - n * d.dot(n)) / ratio;
            sum += radiance(scene, p, along - n * (1.0 - along.magnitude2()).sqrt(), bounce + 1)
                * object.glass
                * (1.0 - share);
        }
    }
    sum
}

/// The colour at a place in the picture.
pub fn color(scene: &Scene, x: f64, y: f64) -> [f64; 3] {
    let (origin, direction) = camera_ray(scene, x, y);
    radiance(scene, origin, direction, 0).into()
}

/// The heights after `render.steps` unsplit steps from `start`, to which the scene's drops are added.
pub fn heights(scene: &Scene, start: Option<&[f32]>, speeds: Option<&[f32]>) -> Vec<f64> {
    let (wave, [columns, rows]) = (&scene.wave, scene.wave.size.map(i64::from));
    let cells = || {
        (0..rows).flat_map(|row| {
            (0..columns).map(move |column| (column, row, (row * columns + column) as usize))
        })
    };
    let speed = |index: usize| speeds.map_or(1.0, |speeds| f64::from(speeds[index]));
    let moves = |column, row, index| {
        speed(index) > 0.0
            && (wave.edges != Edges::Fixed
                || column > 0 && row > 0 && column < columns - 1 && row < rows - 1)
    };
    let bump = |column: i64, row: i64, drop: &raywave::scene::WaterDrop| {
        let offset = |cell: i64, axis: usize| {
            let (offset, period) =
                (cell as f64 * wave.dx - drop.position[axis], f64::from(wave.size[axis]) * wave.dx);
            if wave.edges == Edges::Periodic {
                (offset + period / 2.0).rem_euclid(period) - period / 2.0
            } else {
                offset
            }
        };
        let share = offset(column, 0).hypot(offset(row, 1)) / drop.radius;
        let smooth = (1.0 + (std::f64::consts::PI * share).cos()) / 2.0;
        f64::from(share < 1.0)
            * drop.height
            * [smooth, 1.0, smooth * (4.0 * std::f64::consts::PI * share).cos()]
                [drop.profile as usize]
    };
    let first = |(column, row, index): (i64, i64, usize)| {
        let height = start.map_or(0.0, |start| start[index].into())
            + wave.drops.iter().map(|drop| bump(column, row, drop)).sum::<f64>();
        height * f64::from(moves(column, row, index))
    };
    let mut now: Vec<f64> = cells().map(first).collect();
    let mut before = now.clone();
    for _ in 0..scene.render.steps {
        let within = |along: i64, side: i64| {
            if wave.edges == Edges::Periodic {
                along.rem_euclid(side)
            } else {
                along.clamp(0, side - 1)
            }
        };
        let at =
            |column, row| now[(within(row, rows) * columns + within(column, columns)) as usize];
        let next = cells().map(|(column, row, index)| {
            let laplacian = at(column - 1, row)
                + at(column + 1, row)
                + at(column, row - 1)
                + at(column, row + 1)
                - 4.0 * now[index];
            let (courant, drag) =
                (wave.speed * speed(index) * wave.dt / wave.dx, wave.damping * wave.dt / 2.0);
            let next = (2.0 * now[index] - (1.0 - drag) * before[index]
                + courant * courant * laplacian)
                / (1.0 + drag);
            next * f64::from(moves(column, row, index))
        });
        let next = next.collect();
        before = std::mem::replace(&mut now, next);
    }
    now
}
