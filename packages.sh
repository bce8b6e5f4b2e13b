# shellcheck shell=bash
# The Debian and Ubuntu packages that raywave needs. `start`, `tests/run` and `web/test` read this file.

# shellcheck disable=SC2034
to_run=(
  gcc libc6-dev                                     # the linker
  libegl1 libgl1 libgl1-mesa-dri libglx-mesa0       # OpenGL, also with no graphics card
  libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 # what the window loads under X11
  libwayland-client0 libwayland-egl1                # and under Wayland
  libfontconfig1                                    # the system's fonts
)

# shellcheck disable=SC2034
to_test=(
  xvfb xdotool x11-xkb-utils # a display, and hands to work it
  fonts-wqy-microhei         # Chinese and Korean captions
  ffmpeg                     # MP4 files
  glslang-tools              # the reference GLSL compiler
  mesa-vulkan-drivers        # for zink, the second driver
)

# shellcheck disable=SC2034
to_test_page=(chromium python3-venv)

# Installs those that are missing, and says so first. Other systems are left as they are.
install_missing() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    as_root=(sudo "${as_root[@]}")
    echo "That needs sudo, which may ask for your password." >&2
  fi
  # One source that cannot be reached fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 || {
    echo "They could not be installed. Ask an administrator to run: apt-get install ${missing[*]}" >&2
    return 1
  }
}
