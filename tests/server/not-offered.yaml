# What the conformance suite asks of features that mcp-widget-server does not offer. An entry that passes fails the test.
#
# The suite also runs, and does not score, the tasks extension, which is not offered, and json-schema-2020-12, which
# asks for one hand-written schema where ours come from Rust types.
server:
  # Prompts and completion: the crate serves tools and widgets.
  - completion-complete
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  - caching:sep-2549-prompts-list-caching-hints
  - input-required-result-non-tool-request

  # Resources at the suite's own test:// URIs: the only resources are widgets.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read

  # Sampling and roots: a handler can ask only the user, and one question at a time.
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-multiple-input-requests
  - input-required-result-capability-check
  - server-stateless:sep-2575-server-rejects-undeclared-capability
