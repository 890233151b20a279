-- Lays out the play window: the counts, the game's screen, a note, and the keys that work now.
local Float = require("levelsmith.float")
local inputs = require("levelsmith.play.inputs")
local render = require("levelsmith.render")
local sentence = require("levelsmith.sentence")
local sprite_colours = require("levelsmith.sprite_colours")

local M = {}

M.QUIT = { "q", "quit" }
M.QUESTIONS = { { "y", "why not?" }, { "i", "who did this?" } }

local ROUTE_LEGEND = { { "n p", "next, previous move" }, { "] [", "next, previous route" } }
--- The colour of a message where the game sets none. It is adjusted until it can be read.
local DEFAULT_TEXT_COLOUR = "#ffffff"

---@param session levelsmith.Session
---@return levelsmith.Line
local function stats_line(session)
  local state = session.run.state
  if not state then
    return {}
  end
  local count = #state.moves
  local is_over_par = state.par and count > state.par
  return {
    { count == 1 and "1 move" or count .. " moves", is_over_par and "LevelsmithLost" or nil },
    { state.par and " · par " .. state.par or "" },
    { state.health and " · health " .. state.health or "" },
    { session:has_clock() and session.clock.is_paused and " · paused" or "" },
  }
end

--- Returns the outcome of the run once its last turn is on show, and the note to the player.
---@param session levelsmith.Session
---@return levelsmith.Line[]
local function note_lines(session)
  local state, lines = session.run:is_settled() and session.run.state, {}
  if state and state.status == "lost" then
    lines = Float.paragraph(("Lost: %s."):format(state.cause), "LevelsmithLost")
  elseif state and state.status == "won" and not session.is_at_ending then
    lines = Float.paragraph("Won!", "LevelsmithWon")
  end
  if session.note or #lines == 0 then
    local text, group = unpack(session.note or { "" })
    vim.list_extend(lines, Float.paragraph(sentence(text), group))
  end
  return lines
end

--- Returns the keys that work now, each with what it does.
---@param session levelsmith.Session
---@return string[][]
local function legend(session)
  local run, board = session.run, session.run.level.board
  if #run.messages > 0 then
    return { { "x", "continue" }, M.QUIT }
  elseif session.is_at_ending then
    return { M.QUIT }
  end
  local status, keys = run:is_settled() and run.state.status or "playing", {}
  local function offer(is_offered, key, description)
    keys[#keys + 1] = is_offered and { key, description } or nil
  end
  local function offer_input(is_offered, letter)
    local input = inputs.ALL[letter]
    offer(is_offered and inputs.is_taken(board, letter), input.keys[1], input.name)
  end
  local is_playing = status == "playing"
  offer(session:can_go_on(), "x", board.level < board.levels and "next level" or "continue")
  offer(is_playing, "hjkl", "move")
  offer_input(is_playing, inputs.ACTION)
  offer_input(is_playing, inputs.WAIT)
  offer(is_playing and session:has_clock(), "p", session.clock.is_paused and "resume" or "pause")
  offer_input(true, inputs.UNDO)
  offer_input(true, inputs.RESTART)
  offer(true, unpack(M.QUIT))
  offer(is_playing, "w", "still winnable?")
  offer(is_playing, "?", "hint")
  offer(status == "won", "s", "save as solution")
  offer(board.ruleLines, "t", "trace")
  return vim.list_extend(keys, board.ruleLines and M.QUESTIONS or {})
end

--- Returns the highlight group of text on the game's background, if it has one.
---@param board levelsmith.Board
---@return string?
local function text_group(board)
  return board.background
    and sprite_colours.new(board.background)(board.textColour or DEFAULT_TEXT_COLOUR)
end

--- Centres lines on a band of the game's background.
---@param lines levelsmith.Line[]
---@param board levelsmith.Board
---@param columns integer The least width of the band.
---@param rows? integer Its least height.
---@return levelsmith.Line[]
function M.centred(lines, board, columns, rows)
  rows = rows or 0
  local group, band = text_group(board), {}
  local top = math.floor(math.max(0, rows - #lines) / 2)
  for row = 1, math.max(rows, #lines) do
    local line = lines[row - top] or {}
    local spare = math.max(0, columns - Float.width(line))
    band[row] = { { (" "):rep(math.floor(spare / 2)), group } }
    vim.list_extend(band[row], line)
    table.insert(band[row], { (" "):rep(math.ceil(spare / 2)), group })
  end
  return band
end

--- Returns the board, or a message in its place and of its height.
---@param session levelsmith.Session
---@param rows integer
---@return levelsmith.Line[]
local function screen_lines(session, rows)
  local run, board = session.run, session.run.level.board
  local lines = render.draw(run.cells, board, {
    columns = (Float.max_size()),
    rows = rows,
    screen = run.screen,
    centre = run.centre or board.cursor,
    labels = render.labels(board),
  })
  local message = run.messages[1] or (session.is_at_ending and "The end.")
  local shown = message and Float.paragraph(message, text_group(board)) or lines
  return M.centred(shown, board, Float.min_columns(), #lines)
end

--- Returns the lines above the board.
---@param session levelsmith.Session
---@return levelsmith.Line[]
function M.header(session)
  local run, stepper = session.run, session.stepper
  local lines = stepper and stepper:lines(run.pending_keys or run.keys) or {}
  return vim.list_extend(lines, { stats_line(session), {} })
end

---@param session levelsmith.Session
---@return levelsmith.Line[]
function M.lines(session)
  local lines, below = M.header(session), note_lines(session)
  if session.stepper then
    vim.list_extend(below, Float.legend(ROUTE_LEGEND))
  end
  vim.list_extend(below, Float.legend(legend(session)))
  local _, rows = Float.max_size()
  vim.list_extend(lines, screen_lines(session, rows - #lines - #below - 1))
  lines[#lines + 1] = {}
  return vim.list_extend(lines, below)
end

return M
