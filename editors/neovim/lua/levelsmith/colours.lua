-- Defines the highlight groups for tiles, overlays and floating windows.
local levels = require("levelsmith.levels")

local M = {}

--- A highlight style. Each colour is a pair: one for a dark background, and one for a light one.
---@class levelsmith.Style
---@field fg? string[]
---@field bg? string[]
---@field ctermfg? integer[]
---@field ctermbg? integer[]
---@field bold? boolean

--- The style of each tile, keyed by the modifier that names it in the server's semantic tokens.
---@type table<string, levelsmith.Style>
local TILES = {
  wall = {
    fg = { "#66727F", "#8793A0" },
    bg = { "#3A424C", "#B4BDC7" },
    ctermfg = { 243, 245 },
    ctermbg = { 238, 250 },
  },
  ice = { fg = { "#4D6A80", "#7FA2BA" }, ctermfg = { 60, 110 } },
  start = { fg = { "#56E39F", "#00753F" }, ctermfg = { 78, 28 }, bold = true },
  goal = { fg = { "#FFDE4D", "#946800" }, ctermfg = { 221, 136 }, bold = true },
  dirt = {
    fg = { "#E0C09A", "#6B3F16" },
    bg = { "#4A3824", "#DCC4A4" },
    ctermfg = { 180, 94 },
    bold = true,
  },
  coals = { fg = { "#FFA03C", "#C45200" }, ctermfg = { 215, 166 }, bold = true },
  lava = {
    fg = { "#FF7A66", "#C00E18" },
    bg = { "#5A1E1A", "#F2B8B0" },
    ctermfg = { 203, 160 },
    bold = true,
  },
  thinIce = { fg = { "#8BE9FD", "#007E98" }, ctermfg = { 117, 31 } },
  warp = { fg = { "#C49BFF", "#7B34E0" }, ctermfg = { 141, 92 }, bold = true },
  rock = { fg = { "#F0E8DA", "#1F2328" }, ctermfg = { 230, 234 }, bold = true },
  plate = { fg = { "#5CA4FF", "#0B57E3" }, ctermfg = { 75, 26 }, bold = true },
  barrier = { fg = { "#FF79C6", "#CC1590" }, ctermfg = { 212, 162 }, bold = true },
  void = { fg = { "#4D6A80", "#7FA2BA" }, ctermfg = { 60, 110 } },
  floor = { fg = { "#C9D1D9", "#30363D" }, ctermfg = { 252, 236 }, bold = true },
  counter = {
    fg = { "#C4A27A", "#7A4A1E" },
    bg = { "#4A3824", "#DCC4A4" },
    ctermfg = { 180, 94 },
  },
  station = { fg = { "#5CA4FF", "#0B57E3" }, ctermfg = { 75, 26 }, bold = true },
  shelf = { fg = { "#56E39F", "#00753F" }, ctermfg = { 78, 28 }, bold = true },
  serve = { fg = { "#FFDE4D", "#946800" }, ctermfg = { 221, 136 }, bold = true },
}

--- Returns the style of dark text on a bright colour.
---@param bg string[]
---@param ctermbg integer[]
---@return levelsmith.Style
local function filled(bg, ctermbg)
  return {
    fg = { "#14161B", "#14161B" },
    bg = bg,
    ctermfg = { 16, 16 },
    ctermbg = ctermbg,
    bold = true,
  }
end

---@type table<string, levelsmith.Style>
local OVERLAYS = {
  path = { bg = { "#15303F", "#C3DDF0" }, ctermbg = { 236, 153 } },
  arrow = { fg = { "#4A8FB5", "#4F8DB8" }, ctermfg = { 67, 67 } },
  turn = { fg = { "#B8E6FF", "#06396B" }, ctermfg = { 153, 18 }, bold = true },
  cutOff = { fg = { "#454B54", "#B4B9C2" }, ctermfg = { 238, 250 } },
  changed = filled({ "#FFDE4D", "#FFD21F" }, { 221, 220 }),
  movement = filled({ "#56E39F", "#56E39F" }, { 78, 78 }),
  failed = filled({ "#FF6B6B", "#FF6B6B" }, { 203, 203 }),
  pointer = filled({ "#7CC4FF", "#7CC4FF" }, { 117, 117 }),
}

--- The groups of the windows' text and the debugger's marks, which link to the colour scheme's own.
local LINKS = {
  LevelsmithKey = "Special",
  LevelsmithNote = "Comment",
  LevelsmithWon = "DiagnosticOk",
  LevelsmithLost = "DiagnosticError",
  LevelsmithBreakpoint = "DiagnosticError",
  LevelsmithRuleLine = "Visual",
}

--- Defines a public group as a default link to an internal group that has our colours. That way
--- ours can follow 'background' and still never replace the user's or a colour scheme's.
---@param name string
---@param style levelsmith.Style
---@return string group
local function define(name, style)
  local pair_index = vim.o.background == "dark" and 1 or 2
  local colours = vim.tbl_map(function(value)
    return type(value) == "table" and value[pair_index] or value
  end, style)
  local title = name:gsub("^%l", string.upper)
  local group, default = "Levelsmith" .. title, "LevelsmithDefault" .. title
  -- Keep tiles from inheriting other styles. A wall's token type is comment, so it would get a
  -- colour scheme's italics.
  colours.nocombine = TILES[name] ~= nil
  vim.api.nvim_set_hl(0, default, colours)
  vim.api.nvim_set_hl(0, group, { link = default, default = true })
  return group
end

function M.define()
  for group, target in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = target, default = true })
  end
  for name, style in pairs(OVERLAYS) do
    define(name, style)
  end
  for tile, style in pairs(TILES) do
    local link = { link = define(tile, style), default = true }
    for _, filetype in ipairs(levels.filetypes) do
      vim.api.nvim_set_hl(0, ("@lsp.mod.%s.%s"):format(tile, filetype), link)
    end
  end
end

return M
