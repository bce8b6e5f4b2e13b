#!/usr/bin/env bash
# shellcheck disable=SC2016 # backticks are Markdown here, and the inner shell expands its own variables
# Draws the window's thumbnails and every picture of the manual again, and rewrites gallery.md. Given names, it draws only
# their thumbnails. Needs ffmpeg, Xvfb and xdotool.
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
  (($# == 0)) || [[ " $* " == *" $name "* ]] || continue
  source=("$name")
  case $name in
    light) source+=(--step 3) ;;
    rays) source+=(--step 10) ;;
    materials) source+=(--step 10) ;;
    pipeline) source+=(--step 10) ;;
    waves) source+=(--step 9) ;;
    numerics) source+=(--step 6) ;;
    sound) source+=(--step 5) ;;
    optics) source+=(--step 17) ;;
    empty-tank) source+=(--steps 110 --set 'wave.drops=[{position=[180,135],radius=24,height=5,profile="rings"}]') ;;
  esac
  if [[ $kind == exercise ]]; then
    "$raywave" new "$name" "$scratch/$name" >/dev/null
    source=("$scratch/$name/scene.toml")
  fi
  # Words could not be read at this size, but rays are overlays too.
  overlays=false
  if [[ $name == optics ]] || grep -qs '^rays = ' "../assets/presets/$name.toml"; then
    overlays=true
    source+=(--set 'description=""' --set 'slide={title="",choices=[]}' --set wave.axes=false)
  fi
  "$raywave" render "${source[@]}" --size 960x540 --set display.overlays=$overlays --set wave.layout=fill -o "$scratch/a.png" >/dev/null
  ffmpeg -nostdin -loglevel error -y -i "$scratch/a.png" -vf "scale=320:180:flags=lanczos" -quality 72 "../assets/thumbnails/$name.webp"
done

(($# == 0)) || exit 0

# The real window, after a click on the ball with the Move tool.
cat >"$scratch/table.toml" <<'TOML'
base = "empty-scene"
title = "A glass ball on a table"
camera = { eye = [2.2, 2.6, 5], target = [-0.5, 0.9, 0] }

[set]
objects.1 = { name = "table", shape = "box", scale = [1.4, 0.4, 0.9], position = [0, 0.4, 0], color = "#b9794a", ambient = 0.3 }
objects.2 = { name = "ball", scale = 0.6, position = [0.1, 1.4, 0.1], glass = 1, specular = 0.9, shininess = 300 }
objects.3 = { name = "knot", shape = "knot", scale = 0.45, position = [-0.9, 1.2, -0.3], color = "#2f86c9" }
lights.1 = { name = "lamp", position = [1.6, 2.2, 0.3], color = [0.4, 0.37, 0.3] }
TOML
XDG_STATE_HOME=$scratch xvfb-run -a -s '-screen 0 1280x720x24' bash -c '
  "$1" "$2" &
  xdotool search --sync --onlyvisible --name ^raywave windowmove 0 0 windowfocus sleep 4 key 6 mousemove 740 280 sleep 1 click 1 sleep 25
  ffmpeg -loglevel error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -pix_fmt yuvj444p -q:v 4 images/window.jpg
  kill $!' window "$raywave" "$scratch/table.toml"

picture materials 1280 sky-light --samples 320
picture pool 1280 pool
picture lesson 640 light --step 4 --set display.projector=true
presets=$("$raywave" list)
{
  printf '# Gallery\n\nSome of the presets; `raywave list` has them all, and `raywave NAME` opens one. `docs/gallery.sh` makes this page.\n'
  for name in phong inspect-light phong-vs-blinn spaces mipmaps whitted ray-tree cornell-spheres metals \
    plucked-string double-slit doppler plano-convex white-prism stencil pool-fringes snells-window; do
    picture "$name" 640 "$name"
    printf '\n## `%s`\n\n%s\n\n![%s](images/%s.jpg)\n' "$name" "$(sed -n "s/^$name  *preset  *[a-z]*  *//p" <<<"$presets")" "$name" "$name"
  done
} >"$scratch/gallery.md"
mv "$scratch/gallery.md" gallery.md
