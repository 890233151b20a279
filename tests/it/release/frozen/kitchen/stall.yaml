id: stall
name: Bean Stall
order: 1
difficulty: 3
time_limit: 120
target_score: 60
grid:
  - "#########"
  - "#b.C...T#"
  - "#.......#"
  - "#..=_..V#"
  - "#########"
tiles:
  ".": &floor {kind: floor}
  "#": {kind: wall}
  "=": {kind: counter}
  "_": {kind: void}
  "b": {<<: *floor, station: spawn_shelf, item: bean}
  "C": {<<: *floor, station: chop_board}
  "T": {<<: *floor, station: stove, id_prefix: hob}
  "V": {<<: *floor, station: serve}
spawns: [[1, 2], [2, 2]]
orders: {pool: [stew], concurrent: 2, spawn_interval: [10, 14], deadline: 40, penalty: 4}
hazards:
  - {type: fire, station: hob_0, chance_per_s: 0.01, respawn_s: 8}
  - {type: spill, x: 5, y: 2}
  - {type: moving_obstacle, path: [[4, 1], [4, 2]], period_s: 3}
  - {type: rush, intensity: 2}
station_limits: {plates: 3, pots: 1}
blurb: Beans.
escalation_notes: The first.
