name: Firewalk
notes: Coals stop you at a price. You can afford two landings.
order: 7
difficulty: hard
par: 17
health: 10
grid:
  - "###########"
  - "##X 1    ##"
  - "# X      ##"
  - "#     1   #"
  - "# #      ##"
  - "#     #G  #"
  - "#S  ~     #"
  - "##  ~ XXX##"
  - "###########"
solution: URRULDLDLURDRURUL
