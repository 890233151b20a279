name: The Gatehouse
notes: The barrier kills until you have crossed the plate.
order: 6
difficulty: hard
par: 15
grid:
  - "############"
  - "#~~   ##   #"
  - "#      # G #"
  - "#     *#   #"
  - "#      B   #"
  - "# .  # ##  #"
  - "#      #  ##"
  - "# S #  #   #"
  - "############"
solution: URDRULDRURDRDLU
