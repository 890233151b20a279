local bit = require("bit")
local expect = require("support.expect")
local project = require("support.project")

local SLIDE = project.read("examples/ice/first-slide.ice.yaml")
local FIREWALK = project.read("examples/ice/firewalk.ice.yaml")
local CRATES = project.read("examples/puzzlescript/crates.puzzlescript")

local function play(editor)
  editor:type(":Levelsmith play<CR>")
  editor:wait_for("float", "0 moves")
end

local function play_crates(editor, row)
  editor:open_attached("crates.puzzlescript", CRATES)
  editor:go_to(row)
  play(editor)
end

--- Computes WCAG's contrast ratio independently of the plugin's code.
local function contrast(style)
  local function luminance(colour)
    local sum = 0.05
    for shift, weight in pairs({ [16] = 0.2126, [8] = 0.7152, [0] = 0.0722 }) do
      local part = bit.band(bit.rshift(colour, shift), 255) / 255
      sum = sum + weight * (part <= 0.04045 and part / 12.92 or ((part + 0.055) / 1.055) ^ 2.4)
    end
    return sum
  end
  local ratio = luminance(style.foreground) / luminance(style.background)
  return math.max(ratio, 1 / ratio)
end

return function(test)
  test("play wins an ice level by keys, and leaves its text alone", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    play(editor)
    editor:wait_for("screen", "# @ · · · · # #")
    editor:type("l")
    editor:wait_for("screen", "# S · · · @ # #")
    editor:wait_for("screen", "1 move · par 4")
    editor:type("<Down>h<Up>")
    editor:wait_for("screen", "Won!")
    editor:wait_for("screen", "4 moves · par 4")
    editor:close_float()
    expect.equal(editor:text(), SLIDE)
  end)

  test("play wins the game's level that is under the cursor", function(editor)
    play_crates(editor, "#.O#O.#")
    editor:wait_for("float", "par 15")
    editor:type("kkhhhjjjllkhjhk")
    editor:wait_for("screen", "Won!")
    editor:wait_for("screen", "# . *O# *O. #")
  end)

  test("play takes moves back, and restarts", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    play(editor)
    editor:type("lj")
    editor:wait_for("float", "2 moves")
    editor:type("u")
    editor:wait_for("float", "1 move ")
    editor:wait_for("float", "# S · · · @ # #")
    editor:type("jhr")
    editor:wait_for("float", "0 moves")
    editor:wait_for("float", "# @ · · · · # #")
  end)

  test("play gets the keys that are typed before its window opens", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:type(":Levelsmith play<CR>xljhk")
    editor:wait_for("float", "Won!")
    editor:close_float()
    expect.equal(editor:text(), SLIDE)
  end)

  test("play says when its server has gone", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    play(editor)
    editor:command("Levelsmith restart")
    editor:type("l")
    editor:wait_for("float", "server is not running")
  end)

  test("play has an action key", function(editor)
    local game = CRATES:gsub("noaction\n", ""):gsub("%[ > Player | Crate %] %-> [^\n]*", function()
      return "[ action Player | Crate ] -> [ Player | Wall ]"
    end)
    editor:open_attached("spell.puzzlescript", game)
    editor:go_to("#.P*..#")
    play(editor)
    editor:type("x")
    editor:wait_for("float", "# . P # . . #")
  end)

  test("play shows health, warp pairs, and why a level was lost", function(editor)
    editor:open_attached("firewalk.ice.yaml", FIREWALK)
    play(editor)
    editor:wait_for("float", "health 10")
    editor:wait_for("float", "X · W1·")
    editor:type("l")
    editor:wait_for("float", "Lost: ")
    editor:wait_for("float", "lava")
  end)

  test("play gives a hint, and says when a level can no longer be won", function(editor)
    play_crates(editor, "#.P*..#")
    editor:type("?")
    editor:wait_for("float", "Hint: → right")
    editor:type("wl")
    editor:wait_for("float", "Winnable in 4 more")
    expect.equal(editor:has("float", "Hint"), false)
    editor:type("l")
    editor:wait_for("float", "Not winnable from here")
  end)

  test("play saves a win as the solution, and nothing less", function(editor)
    local unsaved = SLIDE:gsub("solution: RDLU\n", "")
    editor:open_attached("slide.ice.yaml", unsaved)
    play(editor)
    editor:type("ls")
    editor:wait_for("float", "Only a win can be saved")
    editor:type("hujhks")
    editor:wait_for("float", "Saved")
    editor:type("u")
    editor:wait_for("float", "3 moves")
    editor:close_float()
    expect.equal(editor:text(), SLIDE)
    editor:type("u")
    editor:wait_until("the undo", function()
      return editor:text() == unsaved
    end)
  end)

  for _, background in ipairs({ "dark", "light" }) do
    test("play draws black and white sprites legibly on " .. background, function(editor)
      editor:command("set background=" .. background)
      local game = CRATES:gsub("#ef476f #ffd9b3 #4cc9f0 #f2e9d8", "black black black black")
        :gsub("#8a5426 #d9984a #f0bd75", "white white white")
      editor:open_attached("crates.puzzlescript", game)
      editor:go_to("#.P*..#")
      play(editor)
      local styles = editor:styles("# . P * . . #")
      for _, style in ipairs(styles) do
        assert(contrast(style) >= 4.5, vim.inspect(style))
      end
      assert(styles[5].foreground ~= styles[7].foreground, "the sprites look alike")
    end)
  end

  test("play follows the player across a board that is larger than the screen", function(editor)
    local wall, ice = ("#"):rep(120), "#" .. (" "):rep(118) .. "#"
    local rows = { wall, "#S" .. ice:sub(3), unpack(vim.fn["repeat"]({ ice }, 60)) }
    vim.list_extend(rows, { "#G" .. ice:sub(3), wall })
    local level = ('name: Wide\ngrid:\n  - "%s"\n'):format(table.concat(rows, '"\n  - "'))
    editor:open_attached("wide.ice.yaml", level)
    play(editor)
    editor:wait_for("screen", "# @ ·")
    editor:type("l")
    editor:wait_for("screen", "· @ #")
    editor:type("j")
    editor:wait_for("screen", "2 moves")
    editor:wait_for("screen", "· @ #")
    editor:wait_for("screen", "q quit")
  end)

  test("play says why it cannot start", function(editor)
    editor:write("recipes.yaml", project.read("examples/kitchen/recipes.yaml"))
    editor:open_attached("kiosk.yaml", project.read("examples/kitchen/kiosk.yaml"))
    editor:command("Levelsmith play")
    editor:wait_for("messages", "this level cannot be played")
    editor:open_attached("ragged.ice.yaml", (SLIDE:gsub("#  G   #", "#  G #")))
    editor:command("Levelsmith play")
    editor:wait_for("messages", "there is no board here")
  end)

  test("play closes when the cursor leaves its window", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    play(editor)
    editor:type("<C-w>w")
    editor:wait_until("the window to close", function()
      return not editor:has("screen", "q quit")
    end)
  end)

  for _, name in ipairs({ "<script>", "**x**", "%f %{1+1} %s" }) do
    test("a level named " .. name .. " appears as just that", function(editor)
      local level = SLIDE:gsub("First Slide", { ["First Slide"] = "'" .. name .. "'" })
      editor:open_attached("slide.ice.yaml", level)
      play(editor)
      editor:wait_for("screen", "─ " .. name .. " ─")
      editor:close_float()
      editor:type(":Levelsmith suggest polish<CR>")
      editor:wait_for("screen", "─ " .. name .. " · polish ─")
    end)
  end
end
