# Counts the tests in CTest's log, since CTest itself counts only files. It names each test that was
# skipped, with the reason, and ends with the line "N passed, N failed, N skipped".
#
#   awk -f tests/count.awk BUILD/Testing/Temporary/LastTest.log

function name_skipped(test, reason) {
  printf "skipped: %s: %s (%s)\n", file, test, reason
  skipped++
}

# The log says "Test Passed." even of a file that could not start, so the list beside it decides.
BEGIN {
  list = ARGV[1]
  sub(/\.log$/, "sFailed.log", list)
  while ((getline line < list) > 0) failed_files[substr(line, index(line, ":") + 1)] = 1
}

/^[0-9]+\/[0-9]+ Test: / {
  file = $3
  running = reason = ""
  passed_here = failed_here = 0
}

# cmocka prints a line as each test ends. At the end it repeats those that did not pass.
/^\[ RUN      \] / { running = substr($0, 14) }
/^Skipping, because / { reason = substr($0, 19) }
running && /^\[       OK \] / { passed_here++; running = "" }
running && /^\[  (FAILED |ERROR  ) \] [^-]/ { failed_here++; running = "" }
running && /^\[  SKIPPED \] / { name_skipped(running, reason); running = reason = "" }

# Node prints a skipped test as "﹣ name (1ms) # reason", and its totals at the end.
/^ *﹣ / {
  sub(/^ *﹣ /, "")
  match($0, / \([0-9.]+ms\) # /)
  name_skipped(substr($0, 1, RSTART - 1), substr($0, RSTART + RLENGTH))
}
/^ℹ pass [0-9]+$/ { passed_here += $3 }
/^ℹ (fail|cancelled) [0-9]+$/ { failed_here += $3 }
/^ℹ tests [0-9]+$|^\[==========\] / { reported = 1 }

# A program that lists no tests, as the replay of a fuzzer's corpus does, is one test itself.
# A file that fails with no failed test has crashed, leaked or run out of time.
/^Test (Passed|Failed)\.$/ {
  if ((file in failed_files) && !failed_here) failed_here = 1
  if (!(file in failed_files) && !reported) passed_here = 1
  passed += passed_here
  failed += failed_here
  reported = 0
}

END {
  printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
  exit failed > 0
}
