name: Release

# Builds the wheel, the sdist and the VS Code extension, and attaches them to a draft release.
# Nothing goes to PyPI, where the name is another project's, or to the Marketplace.

on:
  push:
    tags: ["v*"]

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    name: Build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: "20"
          package-manager-cache: false
      - name: The wheel and the sdist
        run: pipx run build
      - name: The extension
        working-directory: editors/vscode
        env:
          PUBLISHER: ${{ vars.VSCODE_PUBLISHER || github.repository_owner }}
        run: |
          npm install
          npm pkg set "publisher=$PUBLISHER" "repository=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm run package -- --out ../../dist
      - name: Each has the tag's version
        run: |
          version=${GITHUB_REF_NAME#v}
          ls "dist/agentic_guard-$version-py3-none-any.whl" "dist/agentic-guard-$version.vsix"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: release
          path: dist/
          if-no-files-found: error

  draft:
    name: Draft the release
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read # To fetch what was built.
      contents: write # To make the release. No build tool runs in this job.
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh run download "$GITHUB_RUN_ID" --name release --dir dist
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
