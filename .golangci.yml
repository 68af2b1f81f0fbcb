version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - ginkgolinter
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - makezero
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        rod:
          files: ["!${base-path}/harness/browser/**"]
          deny:
            - {pkg: github.com/go-rod/rod, desc: only harness/browser drives the browser}
        dockertest:
          files: ["!${base-path}/harness/database/**"]
          deny:
            - {pkg: github.com/ory/dockertest, desc: only harness/database launches containers}
        harness:
          files: ["${base-path}/harness/**", "!$test"]
          deny:
            - {pkg: github.com/webmcptest/webmcptest/suites, desc: "suites import the harness, never the reverse"}
            - {pkg: github.com/webmcptest/webmcptest/reference-app, desc: the harness knows no particular app}
        harness-parts:
          files: ["${base-path}/harness/*/**", "!$test"]
          deny:
            - {pkg: github.com/webmcptest/webmcptest/harness$, desc: "the harness imports its parts, never the reverse"}
        reports:
          files: ["${base-path}/reports/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/webmcptest/webmcptest/harness/result$
            - github.com/webmcptest/webmcptest/internal/english$
            - github.com/webmcptest/webmcptest/reports
          deny:
            - {pkg: github.com/webmcptest/webmcptest, desc: reports are rendered from harness/result alone}
        reference-app:
          files: ["${base-path}/reference-app/**", "!$test"]
          list-mode: lax
          allow: [github.com/webmcptest/webmcptest/reference-app]
          deny:
            - {pkg: github.com/webmcptest/webmcptest, desc: the reference app knows nothing of the harness}
    ginkgolinter:
      forbid-focus-container: true
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
    staticcheck:
      dot-import-whitelist:
        - github.com/onsi/ginkgo/v2
        - github.com/onsi/gomega
        - github.com/onsi/gomega/gstruct
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
