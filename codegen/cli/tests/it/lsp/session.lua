-- Mends a misspelt name by a code action, follows it to its argument, renames that, and goes into the prelude.

local function await(what, holds)
  assert(vim.wait(60000, holds, 10), 'no ' .. what)
end

vim.cmd('filetype on')
vim.cmd.edit('ops.td')
await('diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == '$lsh', vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col + 1 })
vim.lsp.buf.code_action({ apply = true })
await('fix', function() return #vim.diagnostic.get(0) == 0 end)

vim.lsp.buf.definition()
await('jump to the argument', function() return vim.fn.getline('.'):find('let arguments') end)

vim.lsp.buf.rename('left')
await('rename', function() return vim.fn.getline('.'):find('$left', 1, true) end)
vim.cmd.write()

vim.fn.search('AllTypesMatch', 'b')
vim.lsp.buf.definition()
await('jump into the prelude', function() return vim.fn.getline('.'):find('^class AllTypesMatch') end)
