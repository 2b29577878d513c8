// DIALECTS: func ub

func.func @f() {
  // PRINTS: %0 = ub.poison : tensor<?xi8>
  %a = ub.poison <#ub.poison> : tensor<?xi8>
  ub.unreachable
}
