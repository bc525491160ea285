# Builds the server, the extension and their packages.

# A build is over before the optimising compiler pays, and Debian's Maven ends each run with a stray escape code.
maven() {
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djansi.noreset=true ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress "$@"
}

# extension ARGS...: runs npm in the extension's folder, with its locked dependencies in place.
extension() (
  cd vscode-extension || exit
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --no-audit --no-fund --loglevel error
    cp package-lock.json node_modules/.installed
  fi
  npm --loglevel error "$@"
)

build_server() {
  announce "Building target/clide"
  rm -rf target/clide
  maven --quiet -Dmaven.test.skip package
}

# Builds the server and its tests, and prints their class path.
build_test_classpath() {
  maven --quiet -DskipTests package dependency:build-classpath -Dmdep.outputFile=target/test.classpath >&2 || return
  echo "$root/server/target/test-classes:$root/server/target/classes:$(<server/target/test.classpath)"
}

version() {
  sed -n 's,^  <version>\(.*\)</version>,\1,p' pom.xml
}

# package_extension SERVER NAME [VSCE_OPTION...]: writes target/NAME.vsix around a server's folder.
package_extension() {
  local server=$1 vsix=$PWD/target/$2.vsix
  shift 2
  announce "Building $vsix"
  extension run build
  cp -R "$server" vscode-extension/target/extension/server
  (
    cd vscode-extension/target/extension || exit
    ../../node_modules/.bin/vsce package --no-dependencies --allow-missing-repository --out "$vsix" "$@" >/dev/null
  )
}

# package_with_runtime PLATFORM JDK [OTHER_JDK]: the platform is named as VS Code names it.
package_with_runtime() {
  local platform=$1 name
  name=clide-$(version)-$platform
  shift
  announce "Cutting a runtime for $platform from ${2:-$1}"
  scripts/archive "target/$name" "$@"
  package_extension "target/$name" "$name" --target "$platform"
  rm -rf "target/$name"
}

# release_value JDK NAME: what the JDK says of itself.
release_value() {
  sed -n "s/^$2=\"\([^\".]*\).*/\1/p" "$1/release"
}

# The folder that the user was in when they typed this path is not ours.
as_typed() {
  if [[ $1 == /* ]]; then echo "$1"; else echo "$typed_in/$1"; fi
}

build() {
  local other_jdk=
  case $#:${1:-}:${2:-} in
    0:: | 1:--runtime:) ;;
    2:--runtime:--windows)
      need_windows_jdk
      other_jdk=$PWD/$windows_jdk
      ;;
    3:--runtime:--windows) other_jdk=$(as_typed "$3") ;;
    *) fail "usage: ./dev build [--runtime [--windows [JDK]]]" ;;
  esac
  if [[ -n $other_jdk ]]; then
    [[ -f $other_jdk/bin/java.exe && -f $other_jdk/jmods/java.base.jmod ]] ||
      fail "$other_jdk is no Windows JDK: it needs bin/java.exe and jmods"
    (($(release_value "$other_jdk" JAVA_VERSION) >= 17)) || fail "$other_jdk is older than Java 17"
  fi
  need_build_tools
  need_zig
  build_server
  announce "Building the capture library for each platform"
  scripts/capture-library --all "$PWD/.cache/tools/zig"
  local name jdk release processor=x64
  name=clide-$(version)
  scripts/archive "target/$name"
  package_extension target/clide "$name"
  if (($#)); then
    jdk=${JAVA_HOME:-$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')}
    package_with_runtime "$(node -p 'process.platform + "-" + process.arch')" "$jdk"
  fi
  if [[ -n $other_jdk ]]; then
    # jlink reads only the modules of its own release.
    release=$(release_value "$other_jdk" JAVA_VERSION)
    need_jdk "$release"
    [[ $(release_value "$other_jdk" OS_ARCH) != aarch64 ]] || processor=arm64
    package_with_runtime "win32-$processor" ".cache/tools/jdk$release" "$other_jdk"
  fi
  rm -rf "target/$name"
  announce "Built"
  ls -d target/clide "target/$name"*
}

install_for_user() {
  (($# <= 1)) || fail "usage: ./dev install [FOLDER]"
  if [[ $OSTYPE == linux* ]]; then need gcc; else need; fi
  build_server
  [[ $OSTYPE != linux* ]] || scripts/capture-library
  scripts/install-for-user ${1:+"$(as_typed "$1")"}
}
