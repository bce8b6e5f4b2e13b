#!/usr/bin/env bash
# Draws every picture of the manual again, and rewrites gallery.md. Needs ffmpeg, for the JPEGs.
set -euo pipefail
cd "$(dirname "$0")"
cargo build --release
raywave=${CARGO_TARGET_DIR:-../target}/release/raywave
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# picture NAME WIDTH ARGUMENTS...
picture() {
  "$raywave" render "${@:3}" --size 1280x720 -o "$scratch/a.png" >/dev/null
  ffmpeg -loglevel error -y -i "$scratch/a.png" -vf "scale=$2:-1:flags=lanczos" -pix_fmt yuvj444p -q:v 4 "images/$1.jpg"
}

# The window's gallery. An exercise shows its scene as it looks once it is solved.
"$raywave" list | awk '$2 ~ /^(preset|lesson|exercise)$/ { print $1, $2 }' | while read -r name kind; do
  source=("$name")
  case $name in
    light) source+=(--step 3) ;;
    rays) source+=(--step 10) ;;
    waves) source+=(--step 10) ;;
    empty-tank) source+=(--steps 110 --set 'wave.drops=[{position=[180,135],radius=24,height=5,profile="rings"}]') ;;
  esac
  if [[ $kind == exercise ]]; then
    "$raywave" new "$name" "$scratch/$name" >/dev/null
    source=("$scratch/$name/scene.toml")
  fi
  # Words could not be read at this size.
  "$raywave" render "${source[@]}" --size 960x540 --set display.overlays=false --set wave.layout=fill -o "$scratch/a.png" >/dev/null
  ffmpeg -nostdin -loglevel error -y -i "$scratch/a.png" -vf "scale=320:180:flags=lanczos" -quality 72 "../assets/thumbnails/$name.webp"
done

picture pool 1280 pool
picture lesson 640 light --step 4 --set display.projector=true
presets=$("$raywave" list)
{
  printf '# Gallery\n\nSome of the presets; `raywave list` has them all, and `raywave NAME` opens one. `docs/gallery.sh` makes this page.\n'
  for name in phong inspect-light tessellation phong-vs-blinn trace whitted ray-tree pixel-grid cornell-spheres \
    wave double-slit lens doppler stencil pool-fringes snells-window; do
    picture "$name" 640 "$name"
    printf '\n## `%s`\n\n%s\n\n![%s](images/%s.jpg)\n' "$name" "$(sed -n "s/^$name  *preset  *[a-z]*  *//p" <<<"$presets")" "$name" "$name"
  done
} >"$scratch/gallery.md"
mv "$scratch/gallery.md" gallery.md
