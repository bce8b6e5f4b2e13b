# Builds a binary for each system, and the web page. A tag such as v1.0.0 also attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      pages:
        description: Also publish the page to GitHub Pages
        type: boolean

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container has an older C library than the runner, so the binary runs on older systems too.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "almalinux:9" }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe, flags: -C target-feature=+crt-static }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: raywave${{ matrix.suffix }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - if: matrix.container
        run: |
          dnf install -y gcc git gzip tar
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - run: |
          mkdir raywave
          cp -r "target/$TARGET/release/$PROGRAM" README.md LICENSE-* docs raywave
          if [[ $PROGRAM == *.exe ]]; then 7z a "raywave-$TARGET.zip" raywave; else tar czf "raywave-$TARGET.tar.gz" raywave; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: raywave-${{ matrix.target }}.*

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/raywave.html
      - if: inputs.pages
        run: mkdir site && cp target/web/raywave.html site/index.html
      - if: inputs.pages
        uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # The repository's settings must name GitHub Actions as the source of its Pages.
  pages:
    if: inputs.pages
    needs: page
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

  publish:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." raywave-* raywave.html
        env:
          GH_TOKEN: ${{ github.token }}
