# The manual as a site. `nox -s docs` builds it into build/site.
site_name: fastmaze
site_description: Shortest paths on grids
site_dir: build/site
use_directory_urls: false  # so that the pages also open from disk
exclude_docs: |
  *.py
  __pycache__/
hooks:
  - docs/site_hooks.py

theme:
  name: material
  font: false  # load nothing from other hosts
  features:
    - navigation.sections
    - navigation.footer
    - search.highlight
extra_css:
  - site.css

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Overview: index.md
  - tutorial.md
  - Guides:
      - simulation.md
      - rules.md
      - batches.md
      - straight-lines.md
      - crowds.md
      - files.md
      - embedding.md
  - Examples:
      - recipes.md
      - rasters.md
      - robots.md
      - migrating.md
  - Reference:
      - api.md
      - limits.md
      - performance.md
      - how-it-works.md
  - For contributors:
      - source.md
      - extending.md
