-- Prints a diagnostic, the completions of a swizzle, and the report of a run started from its lens.
local function await(what, find)
  local found
  assert(vim.wait(100000, function() found = find() return found ~= nil end, 100), "no " .. what)
  return found
end

local function session()
  vim.cmd.edit("broken.cl")
  io.write(await("diagnostic", function() return vim.diagnostic.get(0)[1] end).message, "\n")

  vim.api.nvim_win_set_cursor(0, { 2, 29 })
  local client = vim.lsp.get_clients({ name = "clide" })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  for _, item in ipairs(client:request_sync("textDocument/completion", place, 100000).result.items) do
    io.write("completion: ", item.label, "\n")
  end

  vim.cmd.edit("fill.cl")
  await("lens", function() return vim.lsp.codelens.get({ bufnr = 0 })[1] end)
  vim.ui.select = function(choices, _, choose) choose(choices[1], 1) end
  vim.cmd.normal("grx")
  await("report", function() return vim.bo.filetype == "markdown" or nil end)
  io.write(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"))
end

local succeeded, failure = pcall(session)
io.stderr:write(succeeded and "" or failure)
vim.cmd("qall!")
