order: 2
par: 2
grid: |
  #####
  #S  #
  #   #
  #  G#
  #####
solution: [right, down]
