#!/usr/bin/env bash
# Tries opgen as its users get it: from a git URL, and from the .crate files of `cargo package`.
# Each way installs the programs, then builds and runs a new dialect outside the checkout.
#
# Usage: scripts/try-install.sh [git] [crates]     (both by default)
#
# It tries the commit at HEAD. All builds are debug builds in one target directory, which
# CARGO_TARGET_DIR may name, so that a later run starts warm.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target} CARGO_PROFILE_DEV_DEBUG=false
packages=(opgen-{opdefs,output,schema,tablegen,codegen,core,transform,runtime,cli})

git clone --quiet "$checkout" "$work/opgen"
git -C "$work/opgen" checkout --quiet -B try-install

# Runs a command, whose output must hold the text given first.
prints() {
  local expected=$1 output
  shift
  output=$("$@")
  grep -qF -- "$expected" <<<"$output" || {
    printf '%s\n' "error: \`$*\` did not print \`$expected\`, but:" "$output" >&2
    exit 1
  }
}

# In a folder with the programs in bin/: runs them, then makes a crate with these flags and runs that.
try_programs() {
  prints 'def A {' bin/opgen-tblgen <<<'def A;'
  prints '%c1_i32 = arith.constant 1 : i32' bin/opgen-opt <<<'%0 = arith.constant 1 : i32'
  bin/opgen new toy "$@"
  cd toy
  prints '%1 = toy.add %0, %0 : i64' cargo run --quiet -- example.mlir
}

from_git() {
  local url=file://$work/opgen
  cargo install --debug --locked --root . --git "$url" opgen-cli opgen-runtime
  try_programs --opgen-git "$url"
  # The tutorial's edits.
  cp -R "$work"/opgen/examples/toy/{toy.td,src,tests} .
  cargo test --quiet --test files
}

from_crates() {
  local package file
  # The installs below build every package, so `cargo package` need not.
  (cd "$work/opgen" && cargo package --workspace --no-verify --locked --target-dir "$work/packaged")
  mkdir .cargo
  echo '[patch.crates-io]' >.cargo/config.toml
  for package in "${packages[@]}"; do
    mkdir "$package"
    tar -xzf "$work/packaged/package/$package"-[0-9]*.crate -C "$package" --strip-components 1
    for file in README.md LICENSE-APACHE LICENSE-MIT; do
      cmp "$work/opgen/$file" "$package/$file"
    done
    echo "$package.path = \"$package\"" >>.cargo/config.toml
  done
  cargo install --debug --root . --path opgen-cli
  cargo install --debug --root . --path opgen-runtime
  try_programs
  # The new crate is fit to publish in its turn.
  cargo package --quiet
}

[ $# -gt 0 ] || set -- git crates
for way in "$@"; do
  [[ $way == git || $way == crates ]] || { echo "usage: $0 [git] [crates]" >&2; exit 2; }
  mkdir "$work/$way"
  (cd "$work/$way"; "from_$way")
  echo "ok: $way"
done
