# Neovim's globals, for selene.
base: lua51
globals:
  vim:
    any: true
