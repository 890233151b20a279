ingredients: [leek, potato, plate]
recipes:
  soup:
    id: soup
    name: Leek Soup
    base_score: 40
    tags: [hot]
    ingredients: [{kind: leek, form: raw, count: 2}, {kind: potato, form: raw}]
    steps:
      - {kind: chop, station: chop_board, seconds: 2}
      - {kind: cook, station: stove, seconds: 3.4}
  slaw:
    id: slaw
    name: Winter Slaw
    base_score: 20
    requires_plating: false
    ingredients: [{kind: leek, form: raw}, {kind: potato, form: cooked}]
    steps: [{kind: chop, station: chop_board, seconds: 1.4}]
