name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64 }
          - { runner: macos-15, platform: darwin-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: windows-2025, platform: win32-x64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Build and test
        run: npm test
      - name: Sign ad hoc
        if: runner.os == 'macOS'
        run: |
          codesign --force --sign - dist/tardygrada
          codesign --verify --strict dist/tardygrada
          dist/tardygrada --version
      - name: Write the archive and the npm package, each with the notices
        run: |
          mkdir release
          npm pack --pack-destination release
          mv release/tardygrada-*.tgz "release/tardygrada-npm-$PLATFORM.tgz"
          executable=tardygrada
          if [ "$RUNNER_OS" = Windows ]; then executable=tardygrada.exe; fi
          cp LICENSE dist
          tar -czf "release/tardygrada-$PLATFORM.tar.gz" -C dist "$executable" LICENSE THIRD-PARTY-NOTICES.txt
          cp dist/THIRD-PARTY-NOTICES.txt "release/THIRD-PARTY-NOTICES-$PLATFORM.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Write checksums and publish
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- tardygrada-* THIRD-PARTY-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
