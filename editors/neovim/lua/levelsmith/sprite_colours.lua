-- Creates readable highlight groups from the colours of sprites and overlays, which were not chosen
-- for the editor's background.
local bit = require("bit")

local M = {}

--- Red, green and blue, each up to 255.
---@alias levelsmith.Rgb number[]

local BLACK, WHITE = { 0, 0, 0 }, { 255, 255, 255 }
--- The minimum contrast ratio that WCAG requires for text.
local MIN_CONTRAST = 4.5
--- How much of a sprite's colour is mixed into its cell's background.
local OPAQUE_TINT, TRANSLUCENT_TINT = 0.36, 0.12
--- The same on a game's own background, which its sprites' colours were chosen for.
local GAME_TINT = 0.65
local CONTRAST_STEPS = 20
--- The values that each channel can have in a 256-colour terminal's colour cube.
local CUBE_LEVELS = { 0, 95, 135, 175, 215, 255 }

---@param value integer
---@return levelsmith.Rgb
local function to_rgb(value)
  return { bit.rshift(value, 16), bit.band(bit.rshift(value, 8), 255), bit.band(value, 255) }
end

---@param rgb levelsmith.Rgb
---@return string
local function to_hex(rgb)
  return ("%02x%02x%02x"):format(unpack(rgb))
end

---@param rgb levelsmith.Rgb
---@return integer
local function nearest_in_cube(rgb)
  local index = 0
  for _, channel in ipairs(rgb) do
    local level = 1
    while level < #CUBE_LEVELS and channel > (CUBE_LEVELS[level] + CUBE_LEVELS[level + 1]) / 2 do
      level = level + 1
    end
    index = index * #CUBE_LEVELS + level - 1
  end
  return 16 + index
end

---@param from levelsmith.Rgb
---@param to levelsmith.Rgb
---@param fraction number
---@return levelsmith.Rgb
local function mix(from, to, fraction)
  local mixed = {}
  for index, channel in ipairs(from) do
    mixed[index] = math.floor(channel + (to[index] - channel) * fraction + 0.5)
  end
  return mixed
end

---@param rgb levelsmith.Rgb
---@return number
local function luminance(rgb)
  local red, green, blue = unpack(vim.tbl_map(function(channel)
    local fraction = channel / 255
    return fraction <= 0.04045 and fraction / 12.92 or ((fraction + 0.055) / 1.055) ^ 2.4
  end, rgb))
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
end

---@param one levelsmith.Rgb
---@param other levelsmith.Rgb
---@return number
local function contrast(one, other)
  local ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05)
  return math.max(ratio, 1 / ratio)
end

--- Lightens or darkens a colour just enough to be readable on `background`.
---@param colour levelsmith.Rgb
---@param background levelsmith.Rgb
---@return levelsmith.Rgb
local function with_contrast(colour, background)
  local limit = contrast(WHITE, background) > contrast(BLACK, background) and WHITE or BLACK
  for step = 0, CONTRAST_STEPS do
    local shade = mix(colour, limit, step / CONTRAST_STEPS)
    if contrast(shade, background) >= MIN_CONTRAST then
      return shade
    end
  end
  return limit
end

---@return levelsmith.Rgb
local function window_colour()
  for _, name in ipairs({ "NormalFloat", "Normal" }) do
    local colour = vim.api.nvim_get_hl(0, { name = name, link = false }).bg
    if colour then
      return to_rgb(colour)
    end
  end
  return vim.o.background == "dark" and BLACK or WHITE
end

---@param css string
---@return levelsmith.Rgb
local function parse(css)
  return to_rgb(tonumber(css:sub(2, 7), 16))
end

---@param css string
---@return number
local function opacity(css)
  return (tonumber(css:sub(8, 9), 16) or 255) / 255
end

--- Returns how strongly a sprite tints its cell. A translucent sprite, such as ice, tints less than
--- an opaque one, such as a wall.
---@param sprite levelsmith.Sprite
---@param opaque_tint number
---@return number
local function tint_of(sprite, opaque_tint)
  local base = sprite.shapes[1]
  return base and #base.colour == #"#rrggbb" and opaque_tint or TRANSLUCENT_TINT
end

--- Returns the highlight group for text of a CSS hex colour on a sprite's cell, or else on the bare
--- background.
---@alias levelsmith.GroupFactory fun(colour: string, sprite: levelsmith.Sprite?): string

--- Creates a group factory. Use a new one for each drawing, since the colour scheme may change
--- between them.
---@param game_background? string The colour behind the cells. Nil for the window's own.
---@return levelsmith.GroupFactory
function M.new(game_background)
  local base, opaque_tint, groups = window_colour(), OPAQUE_TINT, {}
  if game_background then
    base = mix(base, parse(game_background), opacity(game_background))
    opaque_tint = GAME_TINT
  end
  return function(colour, sprite)
    local tint = sprite and tint_of(sprite, opaque_tint) or 0
    local key = sprite and colour .. sprite.colour .. tint or colour
    if not groups[key] then
      local background = sprite and mix(base, parse(sprite.colour), tint) or base
      local shade = with_contrast(parse(colour), background)
      groups[key] = "LevelsmithInk" .. colour:sub(2) .. to_hex(background)
      vim.api.nvim_set_hl(0, groups[key], {
        fg = "#" .. to_hex(shade),
        bg = "#" .. to_hex(background),
        ctermfg = nearest_in_cube(shade),
        -- The colour cube is too coarse for a tint of the terminal's own background.
        ctermbg = game_background and nearest_in_cube(background),
        bold = true,
      })
    end
    return groups[key]
  end
end

--- Returns a highlight group that fills a cell with a CSS hex colour, under black or white text.
---@param colour string
---@return string
function M.filled(colour)
  local background = parse(colour)
  local text = contrast(WHITE, background) > contrast(BLACK, background) and WHITE or BLACK
  local group = "LevelsmithFill" .. to_hex(background)
  vim.api.nvim_set_hl(0, group, {
    fg = "#" .. to_hex(text),
    bg = "#" .. to_hex(background),
    ctermfg = nearest_in_cube(text),
    ctermbg = nearest_in_cube(background),
  })
  return group
end

return M
