-- A real Neovim in a child process, driven by keys and read from its screen.
local project = require("support.project")

local Editor = {}
Editor.__index = Editor

-- Generous, since only a failing test waits this long.
local TIMEOUT_MS = 30000

--- Starts an editor with no config in an empty folder, with the server on its PATH.
function Editor.start()
  local home = vim.fn.tempname()
  local self = setmetatable({ home = home, folder = home .. "/levels" }, Editor)
  vim.fn.mkdir(self.folder, "p")
  vim.fn.mkdir(home .. "/bin")
  assert(vim.uv.fs_symlink(project.binary, home .. "/bin/levelsmith"))
  self.job = vim.fn.jobstart({ vim.v.progpath, "--clean", "-n", "--embed", "--headless" }, {
    rpc = true,
    cwd = self.folder,
    env = {
      HOME = home,
      XDG_STATE_HOME = home .. "/state",
      XDG_CACHE_HOME = home .. "/cache",
      PATH = home .. "/bin:" .. vim.env.PATH,
    },
  })
  self:call(function(plugin)
    vim.o.columns, vim.o.lines = 200, 50
    vim.opt.runtimepath:append(plugin)
    -- Call this once now, because the first call resets every highlight and would spoil the first
    -- result of `styles`.
    vim.api.nvim__inspect_cell(1, 0, 0)
  end, project.plugin)
  return self
end

function Editor:stop()
  vim.fn.jobstop(self.job)
  vim.fn.jobwait({ self.job }, TIMEOUT_MS)
end

--- Runs a function in the editor. It sees its arguments, and none of the test's variables.
function Editor:call(body, ...)
  -- Dismiss any "Press ENTER" prompt, which would block the request for good.
  while vim.rpcrequest(self.job, "nvim_get_mode").blocking do
    vim.rpcrequest(self.job, "nvim_input", "<CR>")
    vim.wait(10)
  end
  local code = "return assert(loadstring((...)))(select(2, ...))"
  local result = vim.rpcrequest(self.job, "nvim_exec_lua", code, { string.dump(body), ... })
  if result == vim.NIL then
    return nil
  end
  return result
end

function Editor:command(line)
  self:call(function(text)
    vim.cmd(text)
  end, line)
end

function Editor:type(keys)
  vim.rpcrequest(self.job, "nvim_input", keys)
end

--- Calls the plugin's `setup`, after giving `config` to `vim.lsp.config`.
function Editor:setup(options, config)
  self:call(function(plugin_options, server_config)
    vim.lsp.config("levelsmith", server_config)
    require("levelsmith").setup(plugin_options)
  end, options or {}, config or {})
end

function Editor:write(name, text)
  local path = self.folder .. "/" .. name
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
end

--- Opens a file, after writing `text` to it if that is given.
function Editor:open(name, text)
  if text then
    self:write(name, text)
  end
  self:command("edit " .. vim.fn.fnameescape(name))
end

--- Puts the cursor on the first `text` in the buffer, `offset` bytes in.
function Editor:go_to(text, offset)
  for row, line in ipairs(vim.split(self:text(), "\n")) do
    local column = line:find(text, 1, true)
    if column then
      self:call(function(position)
        vim.api.nvim_win_set_cursor(0, position)
      end, { row, column - 1 + (offset or 0) })
      return
    end
  end
  error("the buffer has no " .. text)
end

--- Moves the cursor as `go_to` does, and fires the event that a key would.
function Editor:move_to(text, offset)
  self:go_to(text, offset)
  self:command("doautocmd CursorMoved")
end

--- The line that a mark is on, or the cursor for ".", with a bar before its column.
function Editor:at(mark)
  return self:call(function(name)
    local _, row, column = unpack(vim.fn.getpos(name))
    local line = vim.fn.getline(row)
    return line:sub(1, column - 1) .. "|" .. line:sub(column)
  end, mark)
end

--- Stubs `vim.ui.select` so that each of the next menus picks the item that starts with the next
--- title. The last title is reused for all later menus.
function Editor:stub_select(...)
  self:call(function(titles)
    vim.ui.select = function(items, options, choose)
      local wanted = #titles > 1 and table.remove(titles, 1) or titles[1]
      for index, item in ipairs(items) do
        if vim.startswith(options.format_item(item), wanted) then
          return choose(item, index)
        end
      end
      error("the menu has no " .. wanted)
    end
  end, { ... })
end

function Editor:run_lens(line, title)
  self:wait_for("screen", title)
  self:go_to(line)
  self:stub_select(title)
  self:command("lua vim.lsp.codelens.run()")
end

--- The text of the line that the first lens is on, as of the server's last answer.
function Editor:lens_line()
  return self:call(function()
    local lens
    if vim.fn.has("nvim-0.12") == 1 then
      lens = vim.tbl_get(vim.lsp.codelens.get(), 1, "lens")
    else
      lens = vim.lsp.codelens.get(0)[1]
    end
    return lens and vim.fn.getline(lens.range.start.line + 1)
  end)
end

function Editor:text()
  return self:call(function()
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"
  end)
end

function Editor:screen()
  return self:call(function()
    vim.cmd("redraw")
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = table.concat(cells):gsub(" +$", "")
    end
    return table.concat(rows, "\n")
  end)
end

--- One row of the screen, from 1, as it was last drawn.
function Editor:cells(row)
  return self:call(function(screen_row)
    local cells = {}
    for column = 1, vim.o.columns do
      local text, style = unpack(vim.api.nvim__inspect_cell(1, screen_row - 1, column - 1))
      cells[column] = { text = text, style = style }
    end
    -- Read a floating window from its own grid. Search for the grid's number, because Neovim tells
    -- it only to a UI.
    if vim.api.nvim_win_get_config(0).relative ~= "" then
      local grid = 2
      while select(2, pcall(vim.api.nvim__inspect_cell, grid, 0, 0))[1] ~= "╭" do
        grid = grid + 1
        assert(grid < 100, "the floating window has no grid")
      end
      local top, left = unpack(vim.api.nvim_win_get_position(0))
      for column = 1, vim.o.columns do
        local cell = vim.api.nvim__inspect_cell(grid, screen_row - 1 - top, column - 1 - left)
        cells[column] = cell[1] and { text = cell[1], style = cell[2] } or cells[column]
      end
    end
    return cells
  end, row)
end

--- Returns the colours and style of each character in the first occurrence of `text` on the screen.
function Editor:styles(text)
  for row, line in ipairs(vim.split(self:screen(), "\n")) do
    local start = line:find(text, 1, true)
    if start then
      local first = vim.fn.strchars(line:sub(1, start - 1)) + 1
      local styles = vim.tbl_map(function(cell)
        return cell.style
      end, self:cells(row))
      return vim.list_slice(styles, first, first + vim.fn.strchars(text) - 1)
    end
  end
  error("the screen has no " .. text)
end

--- A highlight group's colours and style, with its links followed.
function Editor:highlight(group)
  return self:call(function(name)
    return vim.api.nvim_get_hl(0, { name = name, link = false })
  end, group)
end

--- What <Tab> would offer after `line` on the command line.
function Editor:completions(line)
  return self:call(function(typed)
    return vim.fn.getcompletion(typed, "cmdline")
  end, line)
end

--- The words on offer in the completion menu, a line each.
function Editor:menu()
  return self:call(function()
    local labels = vim.tbl_map(function(item)
      return item.abbr .. " " .. item.menu
    end, vim.fn.complete_info({ "items" }).items)
    return table.concat(labels, "\n")
  end)
end

--- Accepts the first entry of the completion menu that holds `label`.
function Editor:accept(label)
  self:wait_for("menu", label)
  for index, entry in ipairs(vim.split(self:menu(), "\n")) do
    if entry:find(label, 1, true) then
      return self:type(("<C-n>"):rep(index) .. "<C-y>")
    end
  end
end

function Editor:popup()
  return self:call(function()
    local window = vim.b.lsp_floating_preview
    if not window or not vim.api.nvim_win_is_valid(window) then
      return ""
    end
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    return table.concat(lines, "\n")
  end)
end

--- The text of the floating window that has the cursor. Without one it is empty.
function Editor:float()
  local is_floating = self:call(function()
    return vim.api.nvim_win_get_config(0).relative ~= ""
  end)
  return is_floating and self:text() or ""
end

function Editor:close_float(key)
  self:type(key or "q")
  self:wait_until("the window to close", function()
    return self:float() == ""
  end)
end

--- Sets up the plugin, opens a file and waits until the server has it.
function Editor:open_attached(name, text)
  self:setup()
  self:open(name, text)
  self:wait_for_server()
end

function Editor:wait_for_server()
  self:wait_until("the server", function()
    return self:call(function()
      return #vim.lsp.get_clients({ bufnr = 0 }) == 1
    end)
  end)
end

function Editor:messages()
  return self:call(function()
    return vim.fn.execute("messages")
  end)
end

function Editor:diagnostics()
  return self:call(function()
    return vim.diagnostic.get(0)
  end)
end

--- The ids of the servers that are running or starting, once Neovim has done what it queued.
function Editor:servers()
  return self:call(function()
    local idle = false
    vim.schedule(function()
      idle = true
    end)
    vim.wait(1000, function()
      return idle
    end, 1)
    return vim.tbl_map(function(client)
      return client.id
    end, vim.lsp.get_clients({ _uninitialized = true }))
  end)
end

function Editor.wait_until(_, what, condition)
  local deadline = vim.uv.hrtime() + TIMEOUT_MS * 1e6
  while not condition() do
    assert(vim.uv.hrtime() < deadline, "gave up waiting for " .. what)
    vim.wait(20)
  end
end

--- Waits until a view ("screen", "text", "menu", "popup", "float" or "messages") holds `text`.
function Editor:wait_for(view, text)
  self:wait_until(("%q in the %s"):format(text, view), function()
    return self:has(view, text)
  end)
end

function Editor:wait_until_gone(view, text)
  self:wait_until(("%q to leave the %s"):format(text, view), function()
    return not self:has(view, text)
  end)
end

function Editor:wait_for_text(text)
  self:wait_until("this text:\n" .. text, function()
    return self:text() == text
  end)
end

function Editor:wait_for_finding(rule)
  self:wait_until(rule, function()
    return vim.iter(self:diagnostics()):any(function(diagnostic)
      return diagnostic.code == rule
    end)
  end)
end

function Editor:wait_for_no_findings()
  self:wait_until("the findings to go", function()
    return #self:diagnostics() == 0
  end)
end

function Editor:has(view, text)
  return self[view](self):find(text, 1, true) ~= nil
end

--- Fails if the editor has reported an error. An error in a callback does not fail a test by
--- itself.
function Editor:assert_no_errors()
  local message = self:call(function()
    return vim.v.errmsg
  end)
  assert(message == "", message)
end

return Editor
