-- Transform rules are written like PuzzleScript's.
vim.cmd.runtime("ftplugin/puzzlescript.lua")
