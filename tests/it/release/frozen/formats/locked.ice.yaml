name: Ledge
par: 2
# levelsmith: lock 0,0-2,0 1,1
grid: [S__, __G]
