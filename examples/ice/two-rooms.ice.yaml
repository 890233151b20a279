name: Two Rooms
notes: A warp ends your move on its twin. Only one pair crosses the wall.
order: 3
difficulty: easy
par: 9
grid:
  - "###########"
  - "#  # # S ~#"
  - "##   #    #"
  - "#   ##  2 #"
  - "#    #    #"
  - "# G  #   1#"
  - "#   1# 2  #"
  - "###########"
solution: DRDLURULD
