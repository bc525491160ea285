# Fuzzes the readers of users' files with Jazzer.

jazzer_version=0.30.0
fuzzed_readers=(preprocessor parser host log run-file project npy npz csv picture git-index records host-options
  simulator expression dap init)

# fuzz [READER [SECONDS]]
fuzz() {
  local readers=("${fuzzed_readers[@]}") seconds=${2:-600} reader classpath status=0
  if (($#)); then
    [[ " ${readers[*]} " == *" $1 "* ]] || fail "there is no reader $1; choose from: ${readers[*]}"
    readers=("$1")
  fi
  need
  local jazzer=$PWD/.cache/tools/jazzer-$jazzer_version artifact
  for artifact in jazzer jazzer-api; do
    [[ -f $jazzer/$artifact-$jazzer_version.jar ]] || maven --quiet --non-recursive dependency:copy \
      "-Dartifact=com.code-intelligence:$artifact:$jazzer_version" "-DoutputDirectory=$jazzer"
  done
  announce "Building the server and the fuzz targets"
  classpath=$(build_test_classpath)
  for reader in "${readers[@]}"; do
    fuzz_reader "$reader" "$seconds" "$jazzer/*:$classpath" || status=1
  done
  return $status
}

# fuzz_reader READER SECONDS CLASSPATH: the corpus is kept, so each run goes on from the last.
fuzz_reader() (
  local folder=.cache/fuzz/$1
  announce "Fuzzing $1 for $2 s; an input that fails is saved in $folder"
  mkdir -p "$folder/corpus" && cd "$folder" && touch started || exit
  java -Xss64m -Xmx1g -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow "-Dclide.root=$root" -cp "$3" \
    com.code_intelligence.jazzer.Jazzer --target_class=dev.clide.fuzz.Fuzzer "--target_args=$1" \
    '--instrumentation_includes=dev.clide.**' '--custom_hook_includes=dev.clide.**' --keep_going=20 \
    -dict=dictionary -max_len=4096 -timeout=120 "-max_total_time=$2" -print_final_stats=1 corpus || exit
  # Jazzer exits with 0 if it has gone on past a finding.
  ! find . -maxdepth 1 -name 'crash-*' -newer started | grep .
)
