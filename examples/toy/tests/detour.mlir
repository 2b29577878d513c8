%piano = toy.piano : !toy.keys<60 to 84>
%up = toy.transpose %piano by 12 : <60 to 84>
%back = toy.transpose %up by -12 : <60 to 84>
toy.bar <1, 1> {
  toy.play whole C4 on %back : <60 to 84>
}
