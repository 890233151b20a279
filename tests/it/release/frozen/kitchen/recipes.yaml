ingredients: [bean, plate]
recipes:
  stew:
    id: stew
    name: Bean Stew
    base_score: 30
    requires_plating: no
    tags: [hot]
    ingredients: [{kind: bean, form: raw, count: 2}]
    steps:
      - {kind: chop, station: chop_board, seconds: 1.4}
      - {kind: cook, station: stove, seconds: 3}
