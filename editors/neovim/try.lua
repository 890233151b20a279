-- The whole config of `scripts/try-neovim`.
vim.opt.runtimepath:append(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)))
vim.lsp.config("levelsmith", { cmd = { vim.env.LEVELSMITH_BIN, "lsp" } })
require("levelsmith").setup()

vim.o.signcolumn = "yes"
vim.o.statusline = " %t %m%=K explain · gra fix · ^Wd message · :Levelsmith <Tab> "
