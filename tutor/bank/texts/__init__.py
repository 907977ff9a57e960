"""An author's Markdown and LaTeX: parsed once, and then filled in for each variant."""
