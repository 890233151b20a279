vim.bo.commentstring = "(%s)"
vim.bo.comments = ""
-- A wrapped rule or row would be another one.
vim.opt_local.formatoptions:remove("t")

vim.b.undo_ftplugin = "setlocal commentstring< comments< formatoptions<"
