// DIALECTS: func index

func.func @f(%x: index) {
  // PRINTS: %idx-4 = index.constant -4
  %a = index.constant -4
  // PRINTS: %false = index.bool.constant false
  %no = index.bool.constant false
  %bits = index.sizeof
  %b = index.floordivs %x, %a
  // PRINTS: index.cmp uge(%1, %0)
  %c = index.cmp uge(%b, %bits)
  %d = index.castu %x : index to ui8
  return
}
