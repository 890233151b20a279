id: cafe
name: Corner Cafe
order: 1
difficulty: 2
time_limit: 125
target_score: 100
grid:
  - "##########"
  - "#L.P.C.TB#"
  - "#........#"
  - "#..==...V#"
  - "##########"
tiles:
  ".": {kind: floor}
  "#": {kind: wall}
  "=": {kind: counter}
  "L": {kind: floor, station: spawn_shelf, item: leek}
  "P": {kind: floor, station: spawn_shelf, item: potato}
  "C": {kind: floor, station: chop_board}
  "T": {kind: floor, station: stove}
  "B": {kind: floor, station: stove, id_prefix: burner}
  "V": {kind: floor, station: serve}
spawns: [[1, 2], [3, 2]]
orders: {pool: [soup], concurrent: 2, spawn_interval: [8, 12], deadline: 45, penalty: 5}
hazards:
  - {type: fire, station: burner_1, chance_per_s: 0.02, respawn_s: 9}
  - {type: spill, x: 1, y: 3}
  - {type: moving_obstacle, path: [[2, 2], [2, 3]], period_s: 4}
  - {type: rush, intensity: 1.5}
station_limits: {plates: 4, pots: 2}
blurb: Soup all day.
escalation_notes: None yet.
