-- Parses and completes the arguments of `:Levelsmith suggest`. The options are named like the flags
-- of `levelsmith transform`.
local M = {}

---@alias levelsmith.FindingKey { rule: string, range: lsp.Range? }

--- The keys of `levelsmith/suggest`. Each option adds its own.
---@class levelsmith.SuggestParams
---@field script? string
---@field range? lsp.Range
---@field finding? levelsmith.FindingKey

--- The type of an option's value.
---@class levelsmith.ValueType
---@field expected string What an error message says that the option takes.
---@field parse fun(text: string): any Returns nil for a wrong value.
---@field choices? fun(board: levelsmith.Board?): string[]
---@field is_list? boolean

--- Neovim's JSON encoder rounds a number that has more digits.
local MAX_DIGITS = 14

---@param minimum integer
---@return levelsmith.ValueType
local function whole_number(minimum)
  return {
    expected = ("a whole number from %d, of up to %d digits"):format(minimum, MAX_DIGITS),
    parse = function(text)
      local number = #text <= MAX_DIGITS and tonumber(text:match("^%d+$"))
      return number and number >= minimum and number or nil
    end,
  }
end

---@param words string[]
---@return levelsmith.ValueType
local function one_of(words)
  return {
    expected = "one of: " .. table.concat(words, ", "),
    parse = function(text)
      return vim.list_contains(words, text) and text or nil
    end,
    choices = function()
      return words
    end,
  }
end

---@type levelsmith.ValueType
local SECONDS = {
  expected = "a number of seconds",
  parse = function(text)
    return #text <= MAX_DIGITS and tonumber(text:match("^[%d.]+$")) or nil
  end,
}

---@type levelsmith.ValueType
local GOALS = {
  -- On the command line, a double quote starts a comment.
  expected = "names with commas between them, and no quotes",
  is_list = true,
  parse = function(text)
    local names = vim.tbl_map(vim.trim, vim.split(text, ","))
    return not vim.list_contains(names, "") and names or nil
  end,
  choices = function(board)
    return board and board.goalNames or {}
  end,
}

---@type levelsmith.ValueType
local FINDING = {
  expected = "the rule of a finding",
  parse = function(text)
    return text ~= "" and { rule = text } or nil
  end,
  choices = function(board)
    local rules = {}
    for _, finding in ipairs(board and board.findings or {}) do
      if finding.canMend and not vim.list_contains(rules, finding.rule) then
        rules[#rules + 1] = finding.rule
      end
    end
    return rules
  end,
}

--- Each option's key in the request, if that differs from its name. One with no type is a bare word.
---@type table<string, { key: string?, type: levelsmith.ValueType? }>
local OPTIONS = {
  avoids = { type = GOALS },
  candidates = { type = whole_number(1) },
  evolve = {},
  finding = { type = FINDING },
  ["max-length"] = { key = "maxLength", type = whole_number(0) },
  ["min-length"] = { key = "minLength", type = whole_number(0) },
  needs = { type = GOALS },
  rank = { type = one_of({ "effort", "length", "quality", "changes", "challenge" }) },
  seed = { type = whole_number(0) },
  symmetry = { type = one_of({ "left-right", "top-bottom", "half-turn" }) },
  time = { key = "seconds", type = SECONDS },
  top = { type = whole_number(1) },
  unique = {},
}

--- The options as they are typed, up to their values.
---@type string[]
local SPELLINGS = {}
for name, option in vim.spairs(OPTIONS) do
  SPELLINGS[#SPELLINGS + 1] = option.type and name .. "=" or name
end

---@param word string
---@return string name
---@return string? value
local function split(word)
  local name, value = word:match("^(.-)=(.*)$")
  return name or word, value
end

---@param word string
---@return boolean
local function is_option(word)
  return OPTIONS[word] ~= nil or word:find("=") ~= nil
end

--- Joins the words of a list again, so that a space in a name needs no backslash.
---@param words string[]
---@return string[]
local function join_lists(words)
  local joined, is_in_list = {}, false
  for _, word in ipairs(words) do
    if is_in_list and not is_option(word) then
      joined[#joined] = joined[#joined] .. " " .. word
    else
      joined[#joined + 1] = word
      is_in_list = vim.tbl_get(OPTIONS, (split(word)), "type", "is_list")
    end
  end
  return joined
end

---@param params table<string, any>
---@param word string
---@return string? problem
local function set_option(params, word)
  local name, text = split(word)
  local option = OPTIONS[name]
  if not option then
    local message = "`%s` is no option. After the script, choose from: %s."
    return message:format(name, table.concat(SPELLINGS, ", "))
  end
  local key, value_type = option.key or name, option.type
  if params[key] ~= nil then
    return ("`%s` is given twice."):format(name)
  elseif not value_type then
    params[key] = true
    return text and ("`%s` takes no value."):format(name)
  end
  params[key] = value_type.parse(text or "")
  if params[key] == nil then
    return ("`%s` is wrong: `%s=` takes %s."):format(word, name, value_type.expected)
  end
end

--- The server checks what depends on the level, such as the names of scripts and goals.
---@param words string[]
---@return levelsmith.SuggestParams? params
---@return string? problem
function M.parse(words)
  local params = {}
  for index, word in ipairs(join_lists(words)) do
    if index == 1 and not is_option(word) then
      params.script = word
    else
      local problem = set_option(params, word)
      if problem then
        return nil, problem
      end
    end
  end
  return params
end

--- Returns the words that may stand in place of the one being typed, whatever it starts with.
---@param typed string
---@param is_first boolean
---@param board? levelsmith.Board
---@return string[]
function M.choices(typed, is_first, board)
  local name, text = split(typed)
  if not text then
    local scripts = vim.tbl_map(function(script)
      return script.name
    end, is_first and board and board.scripts or {})
    return vim.list_extend(scripts, SPELLINGS)
  end
  ---@type levelsmith.ValueType?
  local value_type = vim.tbl_get(OPTIONS, name, "type")
  if not (value_type and value_type.choices) then
    return {}
  end
  local earlier = value_type.is_list and text:match("^.*,") or ""
  local choices = {}
  for _, choice in ipairs(value_type.choices(board)) do
    local escaped = vim.fn.escape(choice, ' \\|"')
    if not vim.list_contains(vim.split(earlier, ","), escaped) then
      choices[#choices + 1] = name .. "=" .. earlier .. escaped
    end
  end
  return choices
end

return M
