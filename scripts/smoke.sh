#!/usr/bin/env bash
# Tries an installed jevet on real commits: `scripts/smoke.sh COMMAND [ARGUMENT...]`. Needs only git.
# With JEVET_SMOKE_PRE_COMMIT set to an entry of pre-commit's `repos`, the hook comes from there and not from init.
set -euo pipefail
[ $# -gt 0 ] || { echo "usage: scripts/smoke.sh COMMAND [ARGUMENT...]" >&2 && exit 2; }
jevet=("$@")
# The command must still be found from the scratch repository.
[[ $1 != */* ]] || jevet[0]=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# shellcheck disable=SC2046
unset $(git rev-parse --local-env-vars) TYPESAFE_API_KEY JEV_API_KEY TYPESAFE_BASE_URL JEV_BASE_URL JEV_MODEL
export NO_COLOR=1 GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=$scratch/gitconfig
# With no key in the environment and none on record, nothing is sent.
export XDG_CONFIG_HOME=$scratch/config DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus
git config --global user.name Test
git config --global user.email test@example.com

fail() {
  printf 'smoke test failed: %s\n%s\n' "$1" "${output-}" >&2
  exit 1
}

# expect CODE TEXT COMMAND...: the command exits with CODE, and prints TEXT.
expect() {
  local code=0
  output=$("${@:3}" 2>&1) || code=$?
  [[ $code == "$1" && $output == *"$2"* ]] || fail "${*:3} gave $code, and should give $1 with \"$2\""
}

# Each of these files would break or steer a runtime that read it.
git init -q repo
cd repo
echo '{ "nodeModulesDir": "auto", "lock": true, "vendor": true, "importMap": "./missing.json", "workspace": 7 }' >deno.json
echo '{ "type": "commonjs", "workspaces": 7, "dependencies": { "missing": "file:./missing" } }' >package.json
printf 'registry=nowhere\nnode-options=--require=./missing.js\n' >.npmrc
printf 'JEV_MODEL=from-the-env-file\nNODE_OPTIONS=--require=./missing.js\n' >.env
git add -A
git commit -qm "Add the project's settings"

expect 0 "jevet " "${jevet[@]}" --version
if [[ ${JEVET_SMOKE_PRE_COMMIT-} ]]; then
  echo "repos: [$JEVET_SMOKE_PRE_COMMIT]" >.pre-commit-config.yaml
  git add -A
  git commit -qm "Configure pre-commit"
  expect 0 "commit-msg" pre-commit install --install-hooks -t pre-commit -t commit-msg
else
  expect 0 "commit-msg" "${jevet[@]}" init
fi
start=$(git rev-parse HEAD)

credential=AKIA$(printf %s Q7RZ3KWM 5TBD2XNH)
echo "const accessKey = \"$credential\";" >upload.js
git add upload.js
expect 1 "upload.js:1" git commit -m "Add the upload client's access key"
[[ $output != *"$credential"* ]] || fail "the credential was printed"
[[ $(git rev-parse HEAD) == "$start" ]] || fail "the credential was committed"
expect 1 '"model":"jev-' "${jevet[@]}" check --format json
expect 20 "upload.js:1" "${jevet[@]}" commit --secrets-only

echo 'const accessKey = process.env.ACCESS_KEY;' >upload.js
git add upload.js
expect 0 "1 file changed" git commit -m "Read the upload client's access key from the environment"

expect 0 "secret" "${jevet[@]}" eval --replay
[[ ${JEVET_SMOKE_PRE_COMMIT-} ]] || expect 0 "starts jevet" "${jevet[@]}" doctor --offline

# Either answer comes only after the credential store's native library has loaded. Nothing is stored.
expect 2 "" "${jevet[@]}" login </dev/null
[[ $output =~ "no key was given"|"no credential store answers" ]] || fail "the credential store is out of reach"

output=$(git status --porcelain --ignored)
[[ -z $output && ! -e node_modules ]] || fail "jevet wrote into the work tree"
echo "smoke test passed: $*"
