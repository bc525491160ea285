# Runs the linters and the tests.

run_tests() {
  local classes=() properties=() argument
  for argument in "$@"; do
    case $argument in
      --full) properties+=(-Dclide.full=true) ;;
      -D*) properties+=("$argument") ;;
      -*) fail "test has no option $argument" ;;
      *) classes+=("$argument") ;;
    esac
  done
  need_test_tools
  if ((${#classes[@]})); then
    for argument in "${classes[@]}"; do
      test_class "$argument" "${properties[@]}"
    done
  else
    announce "Checking the shell scripts"
    shellcheck --external-sources --check-sourced dev .ci/run src/bin/clide
    announce "Checking and testing the server"
    maven -Plint verify "${properties[@]}"
  fi
}

# test_class NAME[#METHOD] PROPERTY...
test_class() {
  local name=$1
  shift
  [[ -n $(find server/src/test/java -name "${name%%#*}.java") ]] || fail "there is no test class ${name%%#*}"
  if [[ ${name%%#*} == *IT ]]; then
    maven verify -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false "-Dit.test=$name" "$@"
  else
    maven test "-Dtest=$name" "$@"
  fi
}
