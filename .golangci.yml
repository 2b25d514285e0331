version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits # start-up does nothing
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*github.com/spirea-gpu/spirea/internal/diag.Error).WithNote # these two return their receiver
        - (*github.com/spirea-gpu/spirea/internal/diag.Error).WithRemedy
    gocritic:
      disabled-checks:
        - appendAssign # appending to a reused buffer under another name is deliberate here
        - ifElseChain
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks:
        - all
        - -QF1001 # De Morgan's laws are the writer's choice
        - -QF1008 # so is naming an embedded field
        - -ST1000 # files open with their topic, not with the package name
        - -ST1003 # names follow the specifications (OpIAdd, GlobalInvocationId)
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: early-return
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: exported
          arguments: [disable-stuttering-check]
        - name: increment-decrement
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unexported-return
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    rules:
      - path: internal/testing/vulkan/api.go # the driver reads these fields
        linters: [unused]
        text: ^field

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
