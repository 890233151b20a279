-- Attaches the server to level buffers, and turns on the LSP features that Neovim leaves off by
-- default.
local authoring = require("levelsmith.authoring")
local change_tracking = require("levelsmith.change_tracking")
local colours = require("levelsmith.colours")
local diagnostics = require("levelsmith.diagnostics")
local focus = require("levelsmith.focus")
local lenses = require("levelsmith.lenses")
local levels = require("levelsmith.levels")
local overlays = require("levelsmith.overlays")
local path = require("levelsmith.path")
local server = require("levelsmith.server")
local spoilers = require("levelsmith.spoilers")

local M = {}

--- Runs `callback` when the levelsmith client attaches or detaches. It uses an autocommand, so that
--- the config's `on_attach` stays free for the user.
---@param event "LspAttach"|"LspDetach"
---@param group integer
---@param callback fun(client: vim.lsp.Client, buf: integer)
local function on_our_client(event, group, callback)
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(args)
      local client = vim.lsp.get_client_by_id(args.data.client_id)
      if client and client.name == server.NAME then
        callback(client, args.buf)
      end
    end,
  })
end

---@param options levelsmith.Options
function M.enable(options)
  local group = vim.api.nvim_create_augroup("levelsmith", {})

  on_our_client("LspAttach", group, function(client, buf)
    change_tracking.watch(buf)
    colours.define()
    authoring.enable(client, buf, options)
    focus.follow(buf)
    if options.inline_messages then
      diagnostics.show_inline_messages(client)
    end
    if options.lenses then
      lenses.show(client, buf)
    end
  end)

  on_our_client("LspDetach", group, function(_, buf)
    authoring.disable(buf)
    diagnostics.clear(buf)
    focus.stop(buf)
    overlays.clear(buf)
    path.clear(buf)
  end)

  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = colours.define })
  -- Draw again after a colour scheme has cleared the overlays' highlight groups.
  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = overlays.refresh_all })
  vim.api.nvim_create_autocmd("OptionSet", {
    group = group,
    pattern = "background",
    callback = colours.define,
  })

  -- Check buffers again after edits, because typing `game: ice` or pasting a game can turn one into
  -- a level long after it was opened.
  vim.api.nvim_create_autocmd({ "FileType", "InsertLeave", "BufWritePost", "TextChanged" }, {
    group = group,
    -- Let FileType fire for a buffer whose filetype this callback sets.
    nested = true,
    callback = function(event)
      -- Check on every change only in an unnamed buffer, which may never be written.
      if event.event ~= "TextChanged" or event.file == "" then
        server.attach(event.buf)
      end
    end,
  })

  spoilers.are_on = options.spoilers
  path.show(options.path)
  overlays.refresh_all()
  levels.add_filetypes()
  vim.lsp.enable(server.NAME)
  server.attach_all()
end

return M
