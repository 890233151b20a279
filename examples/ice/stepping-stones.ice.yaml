name: Stepping Stones
notes: Dirt stops you where no wall would.
order: 2
difficulty: easy
par: 7
grid: |
  #########
  #S_#____#
  #_____G_#
  #_______#
  #_#__._.#
  #_______#
  #########
solution: DRULLUR
