# levelsmith: allow GRID_TOO_LARGE
# levelsmith: allow HAZARD_DECORATIVE at 1,1
game: ice
id: pond
name: Pond
author: Nobody
notes: Every key, and every tile on the one way through.
order: 1
difficulty: easy
par: 6
health: 5
grid:
  - "##########"
  - "#~S_i*X 1#"
  - "##########"
  - "#1 B . P #"
  - "#######W##"
  - "#F  W#####"
  - "#########0"
tiles: {"0": wall, F: goal}
solution: RRRRDL
transform: |
  [ Lava ] -> [ Wall ]
