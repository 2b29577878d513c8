module {
  %0 = toy.piano : !toy.keys<60 to 84>
  toy.bar <4, 4> {
    toy.rest eighth
    toy.play eighth G4 on %0 : <60 to 84>
    toy.play eighth G4 on %0 : <60 to 84>
    toy.play eighth G4 on %0 : <60 to 84>
    toy.play half Eb4 on %0 : <60 to 84>
  }
  toy.bar <3, 4> {
    toy.rest half
    toy.play quarter F4 on %0 : <60 to 84>
  }
}

