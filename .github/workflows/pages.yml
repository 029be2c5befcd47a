# Publishes the committed output/site/. To turn it on, see docs/page.md.
name: Pages

on:
  push:
    branches: [main]
    paths: [output/site/**, .github/workflows/pages.yml]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    # Until Pages is turned on, a push skips this.
    if: github.event.repository.has_pages || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output/site
      - id: deployment
        uses: actions/deploy-pages@v5
