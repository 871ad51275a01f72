-- For Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { tardy = "tardygrada" } })
vim.lsp.config("tardygrada", { cmd = { "tardygrada", "lsp" }, filetypes = { "tardygrada" } })
vim.lsp.enable("tardygrada")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "tardygrada",
  callback = function()
    vim.bo.commentstring = "// %s"
    vim.bo.shiftwidth = 4
    vim.bo.expandtab = true
  end,
})
