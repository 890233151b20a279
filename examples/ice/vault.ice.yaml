name: The Vault
notes: The door is in plain sight. Opening it and lining up with it are the work.
order: 8
difficulty: expert
par: 22
grid:
  - "#############"
  - "####     ####"
  - "####  G  ####"
  - "######B######"
  - "#   #    ~~ #"
  - "##       1  #"
  - "#   P       #"
  - "#    * #  # #"
  - "#           #"
  - "#1    # i   #"
  - "## S    i  ##"
  - "#############"
solution: RULURURRULDLLDLURDDDRU
