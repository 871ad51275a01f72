name: Tardygrada
description: Check claims and documents against a graph, audit an agent's run, and issue or check receipts.

inputs:
  graphs:
    description: Graph files or SPARQL endpoints, one a line.
  claims:
    description: A file of claims, one a line. Any that is not grounded fails the step.
  document:
    description: A Markdown or text file. A contradiction in it fails the step.
  transcript:
    description: An agent's transcript. A finding fails the step.
  receipts:
    description: A folder of receipts from an earlier job. One that does not check fails the step.
  key:
    description: The public key that those receipts must be signed with.
  output:
    description: The folder for reports and new receipts.
    default: tardygrada-report
  executable:
    description: A Tardygrada executable to use. By default, the release that the action's tag names, or else a build from source.

outputs:
  key:
    description: The public key of the receipts that this step issued.
    value: ${{ steps.check.outputs.key }}

runs:
  using: composite
  steps:
    - name: Put tardygrada on the PATH
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/install.sh"
      env:
        EXECUTABLE: ${{ inputs.executable }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - name: Check
      id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/check.sh"
      env:
        GRAPHS: ${{ inputs.graphs }}
        CLAIMS: ${{ inputs.claims }}
        DOCUMENT: ${{ inputs.document }}
        TRANSCRIPT: ${{ inputs.transcript }}
        RECEIPTS: ${{ inputs.receipts }}
        KEY: ${{ inputs.key }}
        OUTPUT: ${{ inputs.output }}
