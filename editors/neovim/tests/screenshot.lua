-- Draws the manual's pictures from the screens of real Neovims, dark and light:
--
--   nvim --clean -l editors/neovim/tests/screenshot.lua
local here = vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p"))
package.path = here .. "/?.lua;" .. package.path

local Editor = require("support.editor")
local project = require("support.project")

local COLUMNS = 82
local CELL_WIDTH, CELL_HEIGHT, BASELINE = 9, 19, 14
local GAP, LINES_ABOVE_GRID = 8, 2
local WINDOW_ROWS = 21
local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;" }

--- `grid` and `window` each return a function that prepares the screen, and returns the first row
--- and the number of rows to draw.
local function grid(ready)
  return function(editor)
    editor:wait_for("screen", ready)
    editor:wait_until("the tiles' colours and the lenses", function()
      return editor:styles("###")[1].background and editor:lens_line()
    end)
    local above = select(2, editor:screen():match("^(.-)grid:"):gsub("\n", ""))
    return above - LINES_ABOVE_GRID + 1, 13
  end
end

local function window(line, steps)
  return function(editor)
    editor:command(("set lines=%d laststatus=0 noruler"):format(WINDOW_ROWS + 1))
    editor:wait_for_server()
    editor:go_to(line)
    editor:type("zt")
    for _, step in ipairs(steps) do
      editor:type(step.keys)
      editor:wait_for("screen", step.ready)
    end
    return 1, WINDOW_ROWS
  end
end

local PICTURES = {
  ["neovim.svg"] = {
    { file = "ice/gatehouse.ice.yaml", prepare = grid("→") },
    { file = "kitchen/ferry.yaml", prepare = grid("serve_0") },
  },
  ["neovim-windows.svg"] = {
    {
      file = "ice/firewalk.ice.yaml",
      prepare = window("grid:", {
        { keys = ":Levelsmith play<CR>", ready = "0 moves" },
        { keys = "kllk?", ready = "Hint" },
      }),
    },
    {
      file = "puzzlescript/crates.puzzlescript",
      prepare = window("#.O#O.#", {
        {
          keys = ":Levelsmith suggest harder seed=1 top=3 candidates=2000<CR>",
          ready = "search again",
        },
      }),
    },
  },
}

local svg

local function add(format, ...)
  svg[#svg + 1] = format:format(...)
end

local function fill(x, y, width, height, colour)
  add('<rect x="%d" y="%d" width="%d" height="%d" fill="#%06x"/>', x, y, width, height, colour)
end

--- Fills a row's background, with one rectangle for each run of a colour to keep the file small.
local function fill_row(cells, left, y)
  local first = 1
  for column, cell in ipairs(cells) do
    local colour = cell.style.background
    if colour ~= vim.tbl_get(cells, column + 1, "style", "background") then
      if colour then
        local x, width = left + (first - 1) * CELL_WIDTH, (column - first + 1) * CELL_WIDTH
        fill(x, y, width, CELL_HEIGHT, colour)
      end
      first = column + 1
    end
  end
end

local function draw_cell(cell, x, y, normal)
  if cell.text ~= " " then
    local colour = cell.style.foreground or normal.fg
    local weight = cell.style.bold and ' font-weight="bold"' or ""
    local text = cell.text:gsub("[&<]", ESCAPES)
    add('<text x="%d" y="%d" fill="#%06x"%s>%s</text>', x, y + BASELINE, colour, weight, text)
  end
end

local function draw(shot, background, left, top)
  local editor = Editor.start()
  editor:command(("set columns=%d nowrap signcolumn=yes background=%s"):format(COLUMNS, background))
  editor:setup()
  editor:write("kitchen/recipes.yaml", project.read("examples/kitchen/recipes.yaml"))
  editor:open(shot.file, project.read("examples/" .. shot.file))
  local first, rows = shot.prepare(editor)
  local normal = editor:highlight("Normal")
  fill(left, top, COLUMNS * CELL_WIDTH, rows * CELL_HEIGHT, normal.bg)
  for row = 0, rows - 1 do
    local cells = editor:cells(first + row)
    fill_row(cells, left, top + row * CELL_HEIGHT)
    for column, cell in ipairs(cells) do
      draw_cell(cell, left + (column - 1) * CELL_WIDTH, top + row * CELL_HEIGHT, normal)
    end
  end
  editor:stop()
  return rows * CELL_HEIGHT + GAP
end

local HEADER = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" '
  .. 'font-family="DejaVu Sans Mono, monospace" font-size="15" shape-rendering="crispEdges">'

for name, shots in pairs(PICTURES) do
  svg = {}
  local width, height = COLUMNS * CELL_WIDTH + GAP, 0
  for _, shot in ipairs(shots) do
    draw(shot, "dark", 0, height)
    height = height + draw(shot, "light", width, height)
  end
  table.insert(svg, 1, HEADER:format(2 * width, height))
  add("</svg>")
  vim.fn.writefile(svg, project.root .. "/docs/images/" .. name)
end
