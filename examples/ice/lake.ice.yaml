name: The Lake
notes: Thin ice bears you once. Plan the way back before you cross.
order: 4
difficulty: medium
par: 11
grid:
  - "############"
  - "###   #  ###"
  - "#   #   #  #"
  - "# G        #"
  - "#      .   #"
  - "#    #     #"
  - "# ii     S #"
  - "###   ii ###"
  - "############"
solution: LURURDRDRUL
