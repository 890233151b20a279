name: Lake
difficulty: medium
par: 11
grid:
  - "##########"
  - "#S     ~ #"
  - "#     #G #"
  - "#       ##"
  - "#   ##   #"
  - "##.      #"
  - "##    # ##"
  - "##########"
solution: DRDLURULURU
