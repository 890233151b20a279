name: Curling
notes: Every push stops you. Walk the rock to where you need a stop.
order: 5
difficulty: medium
par: 13
grid:
  - "#########"
  - "#      S#"
  - "# G     #"
  - "# #     #"
  - "#   P   #"
  - "#      ##"
  - "##   .  #"
  - "#########"
solution: DLDLURRDRUUUL
