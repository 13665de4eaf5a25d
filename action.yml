name: agentic-guard
description: Find prompt-injection risks in LLM agent code, and send them to code scanning.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: Files and folders to scan, one on each line.
    default: "."
  fail-on:
    description: The lowest severity that fails the step, or `none`. Unless given, the project's setting, else `high`.
    default: ""
  strict:
    description: Also fail when something could not be analysed, or when no agent or server was found.
    default: "true"
  no-config:
    description: Give the scanned code's config, taxonomy, baseline and ignore comments no say.
    default: "false"
  args:
    description: More arguments for `agentic-guard scan`, one on each line.
    default: ""
  upload:
    description: "Upload the report to code scanning. The job needs `security-events: write`."
    default: "true"
  category:
    description: Tells this scan from others of the same commit in code scanning.
    default: agentic-guard

outputs:
  exit-code:
    description: The exit code of the scan.
    value: ${{ steps.scan.outputs.exit-code }}
  sarif-file:
    description: The path of the SARIF report. Empty if the scan could not be done.
    value: ${{ steps.scan.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install agentic-guard
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Without -I, Python would run a venv.py or pip.py from the code that is to be scanned.
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/agentic-guard.XXXXXX")
        "$PYTHON" -I -m venv "$home/venv"
        if [[ -d $home/venv/Scripts ]]; then bin=$home/venv/Scripts; else bin=$home/venv/bin; fi
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "scanner=$bin/agentic-guard" >> "$GITHUB_OUTPUT"

    - id: scan
      name: Scan
      shell: bash
      env:
        SCANNER: ${{ steps.install.outputs.scanner }}
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        STRICT: ${{ inputs.strict }}
        NO_CONFIG: ${{ inputs.no-config }}
        ARGS: ${{ inputs.args }}
        UPLOAD: ${{ inputs.upload }}
      run: |
        scan=("$SCANNER" scan)
        add_lines() {
          while IFS=$' \t\r' read -r line; do
            if [[ $line ]]; then scan+=("$line"); fi
          done <<< "$1"
        }
        is_on() {
          if [[ $2 != true && $2 != false ]]; then
            echo "::error title=agentic-guard::The input '$1' must be true or false."
            exit 2
          fi
          [[ $2 == true ]]
        }

        if is_on strict "$STRICT"; then scan+=(--strict); fi
        if is_on no-config "$NO_CONFIG"; then scan+=(--no-config); fi
        if is_on upload "$UPLOAD"; then annotate=false; else annotate=true; fi
        if [[ $FAIL_ON ]]; then scan+=("--fail-on=$FAIL_ON"); fi
        add_lines "$ARGS"
        options=${#scan[@]}
        scan+=(--)
        add_lines "$PATHS"
        report() { "${scan[@]:0:options}" "$@" "${scan[@]:options}"; }

        sarif=$(mktemp -d "$RUNNER_TEMP/agentic-guard.XXXXXX")/agentic-guard.sarif
        status=0
        report --format sarif --output "$sarif" || status=$?
        echo "exit-code=$status" >> "$GITHUB_OUTPUT"
        if [[ -f $sarif ]]; then
          echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"
          # Code scanning shows only the alerts on changed lines, so a failure gives its own reasons.
          if [[ $status != 0 || $annotate == true ]]; then report --format github || true; fi
        fi

    - name: Upload to code scanning
      if: inputs.upload == 'true' && steps.scan.outputs.sarif-file != ''
      uses: github/codeql-action/upload-sarif@b96794f015dfd88f77b49b1c93e0fa7110f94c63 # v4.38.0
      with:
        sarif_file: ${{ steps.scan.outputs.sarif-file }}
        category: ${{ inputs.category }}

    - name: Pass or fail
      shell: bash
      env:
        STATUS: ${{ steps.scan.outputs.exit-code }}
      run: |
        case $STATUS in
          0) exit 0 ;;
          1) reason="A finding reached the threshold." ;;
          3) reason="Something could not be analysed, or no agent or server was found." ;;
          *) reason="The scan could not be done. Its log names the cause." ;;
        esac
        echo "::error title=agentic-guard::$reason"
        exit "$STATUS"
