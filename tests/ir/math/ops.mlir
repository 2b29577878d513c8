// DIALECTS: func math

func.func @f(%x: vector<[2]xf32>, %n: vector<[2]xi8>) -> vector<[2]xi1> {
  // PRINTS: math.expm1 %arg0 fastmath<nnan,afn> : vector<[2]xf32>
  %a = math.expm1 %x fastmath<afn,nnan> : vector<[2]xf32>
  // PRINTS: math.clampf %arg0 to [%0, %0] : vector<[2]xf32>
  %b = math.clampf %x to [%a, %a] : vector<[2]xf32>
  %c = math.fma %x, %a, %b : vector<[2]xf32>
  %d = math.fpowi %x, %n : vector<[2]xf32>, vector<[2]xi8>
  %sin, %cos = math.sincos %x : vector<[2]xf32>
  %e = math.ipowi %n, %n : vector<[2]xi8>
  %f = math.ctpop %n : vector<[2]xi8>
  %nan = math.isnan %x : vector<[2]xf32>
  return %nan : vector<[2]xi1>
}
