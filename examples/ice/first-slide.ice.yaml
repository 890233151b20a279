name: First Slide
notes: You slide until something stops you, so aim for the walls.
order: 1
difficulty: tutorial
par: 4
grid:
  - "########"
  - "#S    ##"
  - "#  G   #"
  - "#      #"
  - "# #    #"
  - "########"
solution: RDLU
