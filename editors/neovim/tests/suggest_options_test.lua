local expect = require("support.expect")
local games = require("support.games")
local project = require("support.project")

local SLIDE = project.read("examples/ice/first-slide.ice.yaml")
local SPARKS = games.boxes({
  rules = "(mechanic: put out)\n[ Player Spark ] -> [ Player ]",
  levels = "P.*O\n.S..",
})

--- Runs `:Levelsmith suggest` to its end, and returns what it asked the server for.
local function request_of(editor, arguments)
  editor:call(function()
    local client = vim.lsp.get_clients()[1]
    client.request = function(self, method, params, ...)
      if method == "levelsmith/suggest" then
        vim.g.request = params
      end
      return getmetatable(self).request(self, method, params, ...)
    end
  end)
  editor:type(":Levelsmith suggest " .. arguments .. "<CR>")
  editor:wait_for("float", "search again")
  return editor:call(function()
    local request = vim.g.request
    request.uri, request.level, request.token = nil, nil, nil
    return request
  end)
end

return function(test)
  test("suggest sends each option under the server's name for it", function(editor)
    editor:open_attached("boxes.puzzlescript", SPARKS)
    local arguments = "shuffle min-length=2 max-length=9 rank=length symmetry=half-turn time=1.5 "
      .. "top=2 seed=12345678901234 candidates=5 needs=Crate, put out unique avoids=Wall evolve"
    expect.equal(request_of(editor, arguments), {
      script = "shuffle",
      minLength = 2,
      maxLength = 9,
      rank = "length",
      symmetry = "half-turn",
      seconds = 1.5,
      top = 2,
      seed = 12345678901234,
      candidates = 5,
      needs = { "Crate", "put out" },
      avoids = { "Wall" },
      unique = true,
      evolve = true,
    })
    editor:wait_for("float", " made")
  end)

  test("suggest keeps to its options, with a script from the menu too", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:stub_select("polish")
    editor:type(":Levelsmith suggest min-length=3 max-length=3 top=2<CR>")
    editor:wait_for("float", "search again")
    local lengths = vim.iter(editor:float():gmatch("%d  (%d+) moves")):totable()
    expect.equal(lengths, { "3", "3" })
  end)

  test("suggest explains a wrong option", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    for arguments, message in pairs({
      ["polish tpo=3"] = "`tpo` is no option. After the script, choose from: avoids=, candidates=,",
      ["polish harder"] = "`harder` is no option",
      ["top=0"] = "`top=0` is wrong: `top=` takes a whole number from 1",
      ["seed=123456789012345"] = "`seed=` takes a whole number from 0, of up to 14 digits",
      ["min-length"] = "`min-length=` takes a whole number",
      ["time=1.2.3"] = "`time=` takes a number of seconds",
      ["rank=best"] = "`rank=` takes one of: effort, length,",
      ['needs="thin ice"'] = "`needs=` takes names with commas between them, and no quotes",
      ["unique=no"] = "`unique` takes no value",
      ["top=1 top=2"] = "`top` is given twice",
    }) do
      editor:command("Levelsmith suggest " .. arguments)
      editor:wait_for("messages", message)
      expect.equal(editor:float(), "")
    end
    editor:type(":Levelsmith suggest polish needs=wings<CR>")
    editor:wait_for("float", "`wings`")
  end)

  test("suggest completes scripts, options and values", function(editor)
    editor:open_attached("boxes.puzzlescript", SPARKS)
    for typed, choices in pairs({
      p = { "polish" },
      o = {},
      ["polish p"] = {},
      ["polish m"] = { "max-length=", "min-length=" },
      ["polish top=3 u"] = { "unique" },
      ["rank=ch"] = { "rank=changes", "rank=challenge" },
      ["symmetry=h"] = { "symmetry=half-turn" },
      ["top="] = {},
      ["needs=Crate,pu"] = { "needs=Crate,put\\ out" },
      ["needs=Crate,Cr"] = {},
      ["avoids=put\\ o"] = { "avoids=put\\ out" },
    }) do
      expect.equal(
        { typed, editor:completions("1,2Levelsmith suggest " .. typed) },
        { typed, choices }
      )
    end
    expect.equal(request_of(editor, "polish needs=pu<Tab>").needs, { "put out" })
  end)
end
