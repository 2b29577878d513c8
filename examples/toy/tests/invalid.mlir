// expected-error @below {{'toy.rest' op takes time, so it must be in a bar}}
toy.rest half

// -----

// expected-error @below {{'toy.bar' op holds 4 eighths, but its meter asks for 6}}
toy.bar <3, 4> {
  toy.rest half
}

// -----

// expected-error @below {{a time signature whose unit is 1, 2, 4 or 8}}
toy.bar <3, 5> {
  toy.rest half
}

// -----

%piano = toy.piano : !toy.keys<60 to 84>
toy.bar <1, 1> {
  // expected-error @below {{'toy.play' op plays A3, which the piano lacks}}
  toy.play whole A3 on %piano : <60 to 84>
}

// -----

%piano = toy.piano : !toy.keys<60 to 84>
toy.bar <1, 1> {
  // expected-error @below {{expected a note, such as C4 or Eb5}}
  toy.play whole H4 on %piano : <60 to 84>
}
