# Reads lines of the form: rank 0 node n1 gpu 0000:c1:00.0 device 0 of 8 cores 1-7
$1 == "rank" && $3 == "node" && NF == 12 && !($2 in seen) {
  seen[$2]
  found++
  table = table $0 "\n"
  if (($4, $6) in owner) {
    if (!clashes++) clash = "Ranks " owner[$4, $6] " and " $2 " share GPU " $6 " of " $4 "."
  } else {
    owner[$4, $6] = $2
  }
  if (($4, $12) in cores) unbound = 1
  cores[$4, $12]
}

END {
  if (found != ranks) {
    print "Expected a line from each of " ranks " ranks, but found " found + 0 ". [no-output]"
    print "Keep the call of printPlacement. Is the launcher that of the program's MPI?"
    exit 1
  }
  if (clashes) print clash " In all, " clashes " of " ranks " ranks have none of their own. [shared-gpu]"
  printf "%s", table
  if (clashes) {
    print "Choose the GPU by a rank's number among the ranks of its own node."
    exit 1
  }
  print "Each rank has its own GPU." (unbound ? " Some share their cores: bind them for speed." : "")
}
