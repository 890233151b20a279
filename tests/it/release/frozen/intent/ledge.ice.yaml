difficulty: tutorial
needs: [dirt]
avoids:
  - coals
grid:
  - S_._X
  - "##_##"
  - "##_##"
  - "##_##"
  - "##G##"
