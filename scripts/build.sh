# Builds the server, the extension and their packages.

maven() {
  mvn --batch-mode --no-transfer-progress "$@"
}

# extension ARGS...: runs npm in the extension's folder, with its locked dependencies in place.
extension() (
  cd vscode-extension || exit
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
  npm "$@"
)

build_server() {
  announce "Building target/clide"
  maven --quiet -Dmaven.test.skip package
}

build() {
  (($# == 0)) || fail "build takes no argument"
  need_build_tools
  build_server
}
