"""The path-traced scenes of the benchmarks, and the same scenes for Mitsuba."""

import tomllib
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

mi.set_variant("llvm_ad_rgb")

SIDE = 512

MESH_SCENE = """
view = "trace"
sky = {{ show = true, file = "sky.exr" }}
camera = {{ eye = [0, 1.6, 3.6], target = [0, 0, 0], fov = 39 }}
trace = {{ method = "path", bounces = 12 }}
objects = [
  {{ shape = "quad", position = [0, -0.5, 0], rotation = [-90, 0, 0], scale = 3, color = [0.5, 0.5, 0.5], specular = 0 }},
  {{ shape = "model", file = "ring.obj", rotation = [12, 0, 0], color = [1, 1, 1], specular = 0, {finish} = 1 }},
]
"""


def write_ring(path: Path, around: int = 64, across: int = 32) -> None:
    """A torus of 4,096 triangles that just fits the box from -1 to 1."""
    u, v = (np.pi * 2 * angle.ravel() for angle in np.mgrid[0 : 1 : 1 / around, 0 : 1 : 1 / across])
    normals = np.stack([np.cos(u) * np.cos(v), np.sin(v), np.sin(u) * np.cos(v)], axis=1)
    points = 0.7 * np.stack([np.cos(u), 0 * u, np.sin(u)], axis=1) + 0.3 * normals
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"vn {x} {y} {z}" for x, y, z in normals]
    for i, j in np.ndindex(around, across):
        a, b, c, d = ((i + di) % around * across + (j + dj) % across + 1 for di, dj in np.ndindex(2, 2))
        lines += [f"f {a}//{a} {b}//{b} {d}//{d}", f"f {a}//{a} {d}//{d} {c}//{c}"]
    path.write_text("\n".join(lines))


def write_sky(path: Path) -> None:
    """A blue gradient, with a sun about ten degrees wide."""
    down, along = np.mgrid[0:1:128j, 0:1:256j][..., None]
    sun = 60 * np.exp(-((down - 0.25) ** 2 + (1.4 * (along - 0.3)) ** 2) / 0.03**2)
    sky = np.array([0.2, 0.4, 0.9]) + down * np.array([0.6, 0.3, -0.4]) + sun
    mi.Bitmap(sky.astype(np.float32)).write(str(path))


def mesh_scenes(folder: Path) -> list[Path]:
    write_ring(folder / "ring.obj")
    write_sky(folder / "sky.exr")
    scenes = {finish: folder / f"{finish}-mesh.toml" for finish in ["glass", "mirror"]}
    for finish, path in scenes.items():
        path.write_text(MESH_SCENE.format(finish=finish))
    return list(scenes.values())


def bsdf_of(body: dict[str, Any]) -> dict[str, Any]:
    """Of a surface that is wholly matte, metal, mirror or glass."""
    facets = {"distribution": "ggx", "alpha": body["roughness"] ** 2} if "roughness" in body else {}
    rough = "rough" if facets else ""
    if body.get("glass"):
        return {"type": f"{rough}dielectric", "int_ior": body.get("ior", 1.5), "ext_ior": 1.0, **facets}
    if body.get("mirror") or body.get("metallic"):
        return {"type": f"{rough}conductor", "material": "none", **facets}
    return {
        "type": "twosided",
        "inner": {"type": "diffuse", "reflectance": {"type": "rgb", "value": body["color"]}},
    }


def for_mitsuba(source: Path) -> Any:
    scene, move = tomllib.loads(source.read_text()), mi.ScalarTransform4f
    camera = scene["camera"]
    parts: dict[str, Any] = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": scene["trace"]["bounces"] + 2},
        "sensor": {
            "type": "perspective",
            "fov": camera["fov"],
            "to_world": move().look_at(camera["eye"], camera["target"], [0, 1, 0]),
            "film": {"type": "hdrfilm", "width": SIDE, "height": SIDE, "rfilter": {"type": "box"}},
        },
    }
    if "sky" in scene:
        parts["sky"] = {"type": "envmap", "filename": str(source.parent / scene["sky"]["file"])}
    for index, body in enumerate(scene["objects"]):
        x, y, z = body.get("rotation", [0, 0, 0])
        turned = move().translate(body.get("position", [0, 0, 0])).rotate([0, 0, 1], z).rotate([0, 1, 0], y)
        parts[f"body{index}"] = part = {
            "type": {"quad": "rectangle", "box": "cube", "sphere": "sphere", "model": "obj"}[body["shape"]],
            "to_world": turned.rotate([1, 0, 0], x).scale(body.get("scale", 1)),
            "bsdf": bsdf_of(body),
        }
        if "file" in body:
            part["filename"] = str(source.parent / body["file"])
        if "emission" in body:
            part["emitter"] = {"type": "area", "radiance": {"type": "rgb", "value": body["emission"]}}
    return mi.load_dict(parts)
