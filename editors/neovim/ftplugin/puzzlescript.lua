vim.bo.commentstring = "(%s)"
vim.bo.comments = ""
-- Turn off automatic wrapping, which would split a rule or a row into two.
vim.opt_local.formatoptions:remove("t")

vim.b.undo_ftplugin = "setlocal commentstring< comments< formatoptions<"
